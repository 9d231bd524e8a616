hamlet_folder(mesh voxel)
