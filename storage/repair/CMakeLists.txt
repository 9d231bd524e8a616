hamlet_folder(repair tables)
