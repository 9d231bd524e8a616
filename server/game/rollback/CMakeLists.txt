hamlet_folder(rollback machines)
