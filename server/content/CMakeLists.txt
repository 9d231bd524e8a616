hamlet_folder(content voxel PkgConfig::png PkgConfig::yaml PkgConfig::sodium)
