hamlet_folder(plugin stream PkgConfig::lua m)
