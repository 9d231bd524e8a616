hamlet_folder(players access)
