# The page, in share/hamlet-web. Its program is this project again, built by Emscripten in web/.

pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
add_executable(font_pieces font_pieces.c ../system/desktop/unifont.c)
target_include_directories(font_pieces PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(font_pieces PRIVATE _GNU_SOURCE FONT_DIR="${HAMLET_FONT_DIR}")
target_link_libraries(font_pieces PRIVATE PkgConfig::stb m)
set_target_properties(font_pieces PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
if(NOT HAMLET_WEB)
  return()
endif()

find_program(EMCMAKE emcmake)
if(NOT EMCMAKE)
  message(FATAL_ERROR "HAMLET_WEB needs Emscripten: run scripts/install-packages web.")
endif()
set(built ${PROJECT_BINARY_DIR}/web)
set(page ${PROJECT_BINARY_DIR}/share/hamlet-web)
# The flags of this build are for another compiler. A Node.js that is not Debian's needs the path.
set(alone ${CMAKE_COMMAND} -E env --unset=CC --unset=CFLAGS --unset=CPPFLAGS --unset=LDFLAGS
  NODE_PATH=/usr/share/nodejs)

add_custom_command(OUTPUT ${built}/build.ninja
  COMMAND ${alone} ${EMCMAKE} ${CMAKE_COMMAND} -S ${PROJECT_SOURCE_DIR} -B ${built} -G Ninja
    --log-level=WARNING -DHAMLET_WERROR=${HAMLET_WERROR}
  COMMENT "Setting up the browser's build" VERBATIM)
add_custom_target(web-program COMMAND ${alone} ${CMAKE_COMMAND} --build ${built}
  DEPENDS ${built}/build.ninja
  BYPRODUCTS ${built}/bin/play.js ${built}/bin/play.wasm ${built}/bin/licences.txt
  USES_TERMINAL VERBATIM)

add_custom_command(OUTPUT ${page}/font/0.bin.gz
  COMMAND ${CMAKE_COMMAND} -E make_directory ${page}/font
  COMMAND sh -c "cd \"$0\" && \"$1\" && gzip -9nf *.bin" ${page}/font $<TARGET_FILE:font_pieces>
  DEPENDS font_pieces COMMENT "Cutting the font into pieces for the browser" VERBATIM)
set(outputs ${page}/font/0.bin.gz)

file(GLOB files CONFIGURE_DEPENDS *.css *.html *.js *.webmanifest ../icon.svg)
foreach(file ${files} ${built}/bin/play.js ${built}/bin/play.wasm ${built}/bin/licences.txt)
  cmake_path(GET file FILENAME name)
  add_custom_command(OUTPUT ${page}/${name}.gz
    COMMAND sh -c "gzip -9nc \"$0\" >\"$1\"" ${file} ${page}/${name}.gz DEPENDS ${file} VERBATIM)
  list(APPEND outputs ${page}/${name}.gz)
endforeach()
file(MAKE_DIRECTORY ${page})
add_custom_target(hamlet-web ALL DEPENDS ${outputs})
add_dependencies(hamlet-web web-program)
install(DIRECTORY ${page} DESTINATION share COMPONENT server)
