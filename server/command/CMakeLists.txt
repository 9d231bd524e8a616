hamlet_folder(command stream)
add_subdirectory(builtin)
