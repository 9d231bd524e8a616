add_subdirectory(sandbox)
hamlet_folder(plugin plugin_sandbox command http)
add_subdirectory(screens)
add_subdirectory(api)
