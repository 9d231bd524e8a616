hamlet_folder(machines items)
