hamlet_folder(import tools PkgConfig::zlib)
