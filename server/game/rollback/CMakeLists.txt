hamlet_folder(rollback creatures)
