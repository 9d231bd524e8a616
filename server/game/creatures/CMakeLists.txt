hamlet_folder(creatures vitals m)
