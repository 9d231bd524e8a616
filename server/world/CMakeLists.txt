hamlet_folder(world worldgen mesh storage report wire PkgConfig::xxhash)
