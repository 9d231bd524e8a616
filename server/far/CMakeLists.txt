hamlet_folder(far sim)
