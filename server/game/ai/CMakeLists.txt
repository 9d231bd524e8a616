hamlet_folder(ai paths)
