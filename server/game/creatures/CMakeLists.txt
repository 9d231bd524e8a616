hamlet_folder(creatures blocks m)
