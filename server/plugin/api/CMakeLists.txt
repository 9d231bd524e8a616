hamlet_folder(plugin_api plugin)
