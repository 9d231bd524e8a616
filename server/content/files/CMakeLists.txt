hamlet_folder(content_files report voxel os PkgConfig::yaml)
