hamlet_folder(vitals blocks)
