hamlet_folder(net stream)
add_subdirectory(enet)
add_subdirectory(web)
