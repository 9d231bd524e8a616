hamlet_folder(content voxel PkgConfig::yaml PkgConfig::sodium)
