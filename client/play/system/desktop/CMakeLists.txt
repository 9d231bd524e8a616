hamlet_folder(play_system play_keys os PkgConfig::sdl PkgConfig::graphics m)
set_source_files_properties(unifont.c PROPERTIES COMPILE_DEFINITIONS FONT_DIR="${HAMLET_FONT_DIR}")
target_link_libraries(play_system PRIVATE wire)

# The polygons of the icon, as rows of a C table.
set(icon ${PROJECT_SOURCE_DIR}/client/play/icon.svg)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${icon})
file(STRINGS ${icon} polygons REGEX "<polygon")
list(TRANSFORM polygons REPLACE "([0-9]) " "\\1,")
list(TRANSFORM polygons REPLACE ".*\"#(.*)\" points=\"(.*)\".*" "{0x\\1, {\\2}},")
list(JOIN polygons "" rows)
set_source_files_properties(icon.c PROPERTIES COMPILE_DEFINITIONS "ICON_POLYGONS=${rows}")

install(FILES ${icon} DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps
  RENAME hamlet-play.svg COMPONENT play)
install(FILES ${PROJECT_SOURCE_DIR}/client/play/hamlet-play.desktop
  DESTINATION ${CMAKE_INSTALL_DATADIR}/applications COMPONENT play)
