hamlet_folder(ai villagers)
