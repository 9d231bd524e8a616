hamlet_folder(play_draw hamlet-client base PkgConfig::graphics m)
