hamlet_folder(play_kept play_keys identity m)
