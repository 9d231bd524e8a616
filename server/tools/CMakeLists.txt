hamlet_folder(tools game m PkgConfig::zlib)
