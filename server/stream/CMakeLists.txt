hamlet_folder(stream game)
