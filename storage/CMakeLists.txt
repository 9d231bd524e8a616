add_compile_definitions(_GNU_SOURCE)
hamlet_folder(storage motion PkgConfig::sqlite PkgConfig::uv PkgConfig::xxhash)
