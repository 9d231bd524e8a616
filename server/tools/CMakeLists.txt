hamlet_folder(tools world)
