hamlet_folder(repair storage)
