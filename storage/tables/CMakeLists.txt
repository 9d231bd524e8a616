hamlet_folder(tables db)
