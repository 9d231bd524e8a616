hamlet_folder(voxel base)
