hamlet_folder(net stream PkgConfig::enet)
