add_compile_definitions(_GNU_SOURCE)
add_subdirectory(db)
add_subdirectory(tables)
add_subdirectory(repair)
