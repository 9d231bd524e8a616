add_compile_definitions(_GNU_SOURCE)
hamlet_folder(storage posix PkgConfig::sqlite PkgConfig::uv PkgConfig::xxhash)
