hamlet_folder(plugin command http PkgConfig::lua m)
add_subdirectory(screens)
add_subdirectory(api)
