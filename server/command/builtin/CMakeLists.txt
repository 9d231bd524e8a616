hamlet_folder(builtin command rollback)
