hamlet_folder(report base PkgConfig::jansson PkgConfig::uv PkgConfig::xxhash)
