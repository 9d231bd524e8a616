hamlet_folder(screen voxel)
