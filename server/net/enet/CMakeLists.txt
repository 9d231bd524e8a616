hamlet_folder(net_enet net PkgConfig::enet)
