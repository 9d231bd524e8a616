if(TARGET play_game)
  hamlet_unit_tests(play_game play_helpers)
endif()
