hamlet_folder(plugin command PkgConfig::lua m)
add_subdirectory(api)
