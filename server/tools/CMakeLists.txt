hamlet_folder(tools items repair m)
add_subdirectory(import)
