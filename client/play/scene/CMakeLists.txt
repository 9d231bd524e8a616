hamlet_folder(play_scene play_game play_draw)
