hamlet_folder(builtin_areas command)
