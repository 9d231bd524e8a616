hamlet_folder(tools game repair m)
add_subdirectory(import)
