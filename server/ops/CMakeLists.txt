hamlet_folder(ops plugin net_web client_insides identity PkgConfig::edit PkgConfig::microhttpd)
