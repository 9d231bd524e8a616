hamlet_folder(tools world m)
