hamlet_folder(combat creatures)
