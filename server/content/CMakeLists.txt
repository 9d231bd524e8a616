add_subdirectory(files)
add_subdirectory(tiles)
hamlet_folder(content content_tiles)
