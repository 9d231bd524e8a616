hamlet_folder(admin stream PkgConfig::edit PkgConfig::microhttpd)
