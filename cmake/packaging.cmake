# The Debian packages.

set(components server bot library headers)
if(TARGET hamlet-play)
  list(APPEND components play)
endif()

set(debian ${PROJECT_SOURCE_DIR}/docker/debian)
set(made ${PROJECT_BINARY_DIR}/debian)
set(CPACK_PACKAGE_CONTACT
  "Hamlet maintainers <maintainers@users.noreply.hamlet.example>"
  CACHE STRING "The packages' maintainer")
string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE ${made}/changelog "hamlet (${PROJECT_VERSION}) unstable; urgency=medium\n\n"
  "  * Build of version ${PROJECT_VERSION}.\n\n -- ${CPACK_PACKAGE_CONTACT}  ${date}\n")
execute_process(COMMAND gzip -9nf ${made}/changelog COMMAND_ERROR_IS_FATAL ANY)

# Makes `component` the package `name`.
function(hamlet_package component name section summary description)
  string(TOUPPER ${component} upper)
  set(CPACK_DEBIAN_${upper}_PACKAGE_NAME ${name} PARENT_SCOPE)
  set(CPACK_DEBIAN_${upper}_PACKAGE_SECTION ${section} PARENT_SCOPE)
  set(CPACK_DEBIAN_${upper}_DESCRIPTION "${summary}\n${description}" PARENT_SCOPE)
  install(FILES LICENSE DESTINATION share/doc/${name} RENAME copyright COMPONENT ${component})
  install(FILES ${made}/changelog.gz DESTINATION share/doc/${name} COMPONENT ${component})
endfunction()

hamlet_package(server hamlet net "server for endless block worlds"
  "An authoritative multiplayer server that generates land and villages as\nplayers explore. Its service stays off until it is enabled.")
hamlet_package(bot hamlet-bot net "headless player for Hamlet servers"
  "Plays by lines of text and answers in JSON. It also loads a server with\na swarm of players.")
hamlet_package(play hamlet-play net "graphical client for Hamlet servers"
  "Joins a Hamlet server, which sends it the world, its blocks and their\ntextures.")
hamlet_package(library libhamlet-client0 libs "client library for Hamlet servers"
  "Connects to a Hamlet server, keeps a copy of the world nearby and\npredicts the player's movement.")
hamlet_package(headers libhamlet-client-dev libdevel "client library for Hamlet servers (headers)"
  "The header, and the pkg-config and CMake files, for writing a client of\na Hamlet server.")

# The settings are the documented defaults, but for the world's place.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS config/server.yaml)
file(READ config/server.yaml settings)
string(REPLACE "\nworld: world\n" "\nworld: /var/lib/hamlet/world\n" settings "${settings}")
string(REPLACE "scripts/run reads" "hamlet.service reads" settings "${settings}")
string(REPLACE "the folder in which the server is started" "/var/lib/hamlet" settings "${settings}")
file(WRITE ${made}/server.yaml "${settings}")
install(FILES ${made}/server.yaml DESTINATION /etc/hamlet COMPONENT server)
install(FILES docker/hamlet.service DESTINATION lib/systemd/system COMPONENT server)
install(FILES ${debian}/library/lintian-overrides DESTINATION share/lintian/overrides
  RENAME libhamlet-client0 COMPONENT library)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${debian}/tidy.cmake)
set(CPACK_COMPONENTS_ALL ${components})
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SOURCE hamlet)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS_PRIVATE_DIRS ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
# libcurl is loaded while running, so dpkg-shlibdeps does not find it. Debian 13 renamed it.
set(CPACK_DEBIAN_SERVER_PACKAGE_DEPENDS
  "adduser, ca-certificates, libcurl4t64 | libcurl4, libjs-leaflet")
set(CPACK_DEBIAN_SERVER_PACKAGE_SUGGESTS hamlet-bot)
set(CPACK_DEBIAN_SERVER_PACKAGE_CONTROL_EXTRA
  ${debian}/conffiles ${debian}/postinst ${debian}/prerm ${debian}/postrm)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_CONTROL_EXTRA ${debian}/library/triggers)
foreach(user PLAY HEADERS)
  set(CPACK_DEBIAN_${user}_PACKAGE_DEPENDS "libhamlet-client0 (= ${PROJECT_VERSION})")
endforeach()
# OpenGL and the font too are loaded while running.
string(APPEND CPACK_DEBIAN_PLAY_PACKAGE_DEPENDS ", libgl1, fonts-unifont")
# Left empty, each package's summary is the first line of its description.
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "")
include(CPack)
