hamlet_folder(db os wire PkgConfig::sqlite PkgConfig::uv PkgConfig::xxhash)
