hamlet_folder(play_game hamlet-client play_keys os PkgConfig::jansson m)
