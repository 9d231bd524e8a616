if(TARGET play_sound)
  hamlet_unit_tests(play_helpers play_sound)
endif()
