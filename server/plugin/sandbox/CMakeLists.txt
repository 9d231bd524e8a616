hamlet_folder(plugin_sandbox content_mods PkgConfig::lua m)
