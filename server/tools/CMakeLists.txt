hamlet_folder(tools far items repair m)
add_subdirectory(import)
