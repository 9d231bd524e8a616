hamlet_folder(plugin_api plugin plugin_screens)
add_subdirectory(world)
add_subdirectory(events)
