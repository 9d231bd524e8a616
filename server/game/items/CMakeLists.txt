hamlet_folder(items players)
