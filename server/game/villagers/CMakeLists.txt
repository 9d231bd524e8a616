hamlet_folder(villagers paths)
