hamlet_folder(motion voxel)
