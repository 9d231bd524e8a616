hamlet_folder(stream far game ai)
