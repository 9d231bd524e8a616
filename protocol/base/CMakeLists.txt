hamlet_folder(base PkgConfig::zstd)
