hamlet_folder(play_game hamlet-client base PkgConfig::jansson m)
