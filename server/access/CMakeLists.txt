hamlet_folder(access sim)
