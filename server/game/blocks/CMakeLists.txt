hamlet_folder(blocks machines)
