hamlet_folder(tools world m PkgConfig::zlib)
