hamlet_folder(play_system play_keys os PkgConfig::sdl)
