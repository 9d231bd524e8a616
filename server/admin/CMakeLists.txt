hamlet_folder(admin stream)
