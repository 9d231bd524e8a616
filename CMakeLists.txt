cmake_minimum_required(VERSION 3.22)
project(hamlet VERSION 0.2.0 LANGUAGES C)

option(BUILD_TESTING "Build the tests" OFF)
option(HAMLET_SERVER "Build the server; OFF builds the clients alone, without its libraries" ON)
option(HAMLET_WEB "Also build hamlet-play for the browser, for the server to hand out" OFF)
option(HAMLET_WERROR "Treat warnings as errors" OFF)
option(HAMLET_DEB "Lay the installation out as Debian packages; scripts/package sets this" OFF)
set(HAMLET_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
set(HAMLET_FONT_DIR /usr/share/fonts/opentype/unifont
  CACHE PATH "Where unifont.otf and unifont_upper.otf are")
set(HAMLET_LEAFLET_DIR /usr/share/javascript/leaflet
  CACHE PATH "Where leaflet.min.js and leaflet.css are, for the web map")
if(NOT HAMLET_SERVER AND (BUILD_TESTING OR HAMLET_DEB))
  message(FATAL_ERROR "The tests and the Debian packages need the server: leave HAMLET_SERVER on.")
endif()
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME server)
include(GNUInstallDirs)
include(cmake/toolchain.cmake)

# HAMLET_WEB runs this file again with Emscripten, for hamlet-play alone.
if(EMSCRIPTEN)
  include(cmake/web_libraries.cmake)
  foreach(folder base protocol client/lib client/identity client/play)
    add_subdirectory(${folder})
  endforeach()
  return()
endif()

include(cmake/libraries.cmake)

add_subdirectory(base)
add_subdirectory(protocol)
if(HAMLET_SERVER)
  add_subdirectory(storage)
  add_subdirectory(server)
  add_subdirectory(client/map)
endif()
add_subdirectory(client)

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()

# The server finds its content at ../share/hamlet from its own file, installed or not.
if(HAMLET_SERVER)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/config ${PROJECT_BINARY_DIR}/share/hamlet SYMBOLIC)
  install(DIRECTORY config/ DESTINATION share/hamlet)
endif()
include(cmake/manual.cmake)
if(HAMLET_DEB)
  include(cmake/packaging.cmake)
endif()
