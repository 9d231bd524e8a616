hamlet_folder(builtin command)
