add_subdirectory(assets)
add_subdirectory(files)
add_subdirectory(tiles)
hamlet_folder(content content_assets content_tiles)
