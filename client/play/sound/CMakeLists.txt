hamlet_folder(play_sound play_game PkgConfig::vorbis m)
