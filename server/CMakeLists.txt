add_compile_definitions(_GNU_SOURCE)

add_subdirectory(content)
add_subdirectory(worldgen)
add_subdirectory(mesh)
