hamlet_folder(play_draw hamlet-client play_system PkgConfig::graphics m)
