hamlet_folder(behaviours blocks)
