hamlet_folder(base PkgConfig::sodium PkgConfig::zstd)
target_compile_definitions(base PUBLIC HAMLET_VERSION="${PROJECT_VERSION}")
add_subdirectory(os)
