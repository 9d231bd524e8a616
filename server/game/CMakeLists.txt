hamlet_folder(game world wire)
