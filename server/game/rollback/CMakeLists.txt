hamlet_folder(rollback blocks)
