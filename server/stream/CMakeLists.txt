hamlet_folder(stream game ai)
