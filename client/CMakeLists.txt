add_subdirectory(lib)
add_subdirectory(identity)
add_subdirectory(bot)
