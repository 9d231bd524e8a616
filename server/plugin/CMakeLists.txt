hamlet_folder(plugin command PkgConfig::lua m)
