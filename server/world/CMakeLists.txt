hamlet_folder(world worldgen mesh storage report PkgConfig::xxhash)
