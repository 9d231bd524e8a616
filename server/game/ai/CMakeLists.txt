hamlet_folder(ai combat villagers)
