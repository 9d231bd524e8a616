hamlet_folder(world worldgen mesh tables report wire PkgConfig::xxhash)
