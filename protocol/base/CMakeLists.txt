hamlet_folder(base PkgConfig::zstd)
target_compile_definitions(base PUBLIC HAMLET_VERSION="${PROJECT_VERSION}")
