hamlet_folder(plugin_api plugin)
add_subdirectory(world)
