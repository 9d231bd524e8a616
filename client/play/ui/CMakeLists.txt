hamlet_folder(play_ui play_scene play_system)
