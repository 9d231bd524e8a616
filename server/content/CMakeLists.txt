hamlet_folder(content report voxel posix PkgConfig::png PkgConfig::yaml PkgConfig::sodium)
