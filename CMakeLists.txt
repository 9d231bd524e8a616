cmake_minimum_required(VERSION 3.22)
project(hamlet VERSION 0.1.0 LANGUAGES C)

option(BUILD_TESTING "Build the tests" OFF)
option(HAMLET_WERROR "Treat warnings as errors" OFF)
set(HAMLET_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME server)
include(GNUInstallDirs)
include(cmake/toolchain.cmake)
include(cmake/libraries.cmake)

add_subdirectory(protocol)
add_subdirectory(posix)
add_subdirectory(storage)
add_subdirectory(server)
add_subdirectory(client)

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()

# The server finds its content at ../share/hamlet from its own file, installed or not.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/config ${PROJECT_BINARY_DIR}/share/hamlet SYMBOLIC)
install(DIRECTORY config/ DESTINATION share/hamlet)
install(FILES LICENSE README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
include(cmake/packaging.cmake)
