hamlet_folder(content report voxel wire PkgConfig::png PkgConfig::yaml PkgConfig::sodium)
