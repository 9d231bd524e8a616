hamlet_folder(play_game hamlet-client play_keys identity PkgConfig::jansson m)
