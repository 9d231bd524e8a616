hamlet_folder(play_game hamlet-client play_kept PkgConfig::jansson)
