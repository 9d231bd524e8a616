pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)
add_compile_definitions(_GNU_SOURCE TESTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}"
  CONTENT_DIR="${PROJECT_SOURCE_DIR}/config/content")
# One folder below the build's top, as bin/ is, so that they find the default content too.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

add_subdirectory(support)
add_subdirectory(unit)
add_subdirectory(e2e)
add_subdirectory(fuzz)
add_subdirectory(simulator)
