hamlet_folder(builtin command rollback)
add_subdirectory(areas)
