add_compile_definitions(_GNU_SOURCE)

add_subdirectory(system)
add_subdirectory(game)
add_subdirectory(sound)
add_subdirectory(draw)
add_subdirectory(scene)
add_subdirectory(ui)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(hamlet-play ${sources})
target_link_libraries(hamlet-play PRIVATE play_ui play_sound identity play_system PkgConfig::sodium)
install(TARGETS hamlet-play DESTINATION bin COMPONENT play)
