hamlet_folder(sim world)
