hamlet_folder(net stream)
add_subdirectory(enet)
