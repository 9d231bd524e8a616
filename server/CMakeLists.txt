add_compile_definitions(_GNU_SOURCE HAMLET_VERSION="${PROJECT_VERSION}")

add_subdirectory(report)
add_subdirectory(content)
add_subdirectory(worldgen)
add_subdirectory(mesh)
add_subdirectory(world)
add_subdirectory(tools)

add_executable(hamlet main.c)
target_link_libraries(hamlet PRIVATE tools)
install(TARGETS hamlet DESTINATION bin)
