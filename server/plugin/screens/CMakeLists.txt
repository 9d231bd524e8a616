hamlet_folder(plugin_screens plugin)
