hamlet_folder(ai creatures)
