set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_INSTALL_RPATH "$ORIGIN/../${CMAKE_INSTALL_LIBDIR}")

# Fused multiply-add rounds differently, and the generator's output is part of the save format.
add_compile_options(-ffp-contract=off
  -Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion -Wformat=2 -Wvla
  -Wstrict-prototypes -Wmissing-prototypes -Wno-missing-field-initializers)
if(NOT EMSCRIPTEN)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
  add_compile_options(-fstack-protector-strong)
endif()
if(CMAKE_C_COMPILER_ID MATCHES Clang) # whose -Wconversion takes named constants for types
  add_compile_options(-Wno-enum-conversion)
endif()
if(HAMLET_WERROR)
  add_compile_options(-Werror)
endif()
if(HAMLET_SANITIZE)
  add_compile_options(-fsanitize=${HAMLET_SANITIZE} -fno-sanitize-recover=all
    -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${HAMLET_SANITIZE})
endif()

# Makes the current folder's C files the static library `name`.
function(hamlet_folder name)
  file(GLOB sources CONFIGURE_DEPENDS *.c)
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(${name} PUBLIC ${ARGN})
endfunction()
