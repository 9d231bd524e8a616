hamlet_folder(worldgen content)
