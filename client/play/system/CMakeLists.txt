hamlet_folder(play_keys base)
add_subdirectory(desktop)
