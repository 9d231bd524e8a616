hamlet_folder(plugin command PkgConfig::lua m)
add_subdirectory(screens)
add_subdirectory(api)
