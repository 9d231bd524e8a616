hamlet_folder(paths creatures)
