hamlet_unit_tests(worldgen PkgConfig::jansson PkgConfig::xxhash m)
