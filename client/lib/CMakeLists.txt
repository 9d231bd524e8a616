if(EMSCRIPTEN) # where client/play/system/web is the platform
  hamlet_folder(hamlet-client wire)
  file(GLOB sources CONFIGURE_DEPENDS assets/*.c land/*.c screens/*.c)
  target_sources(hamlet-client PRIVATE ${sources})
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c assets/*.c enet/*.c land/*.c screens/*.c)
add_library(client OBJECT ${sources})
target_link_libraries(client PUBLIC wire PkgConfig::enet m)
target_compile_definitions(client PRIVATE HAMLET_BUILDING)

# For hamlet ctl and the tests, which use what the shared library hides.
add_library(client_insides STATIC EXCLUDE_FROM_ALL $<TARGET_OBJECTS:client>)
target_link_libraries(client_insides PUBLIC wire PkgConfig::enet m)

add_library(hamlet-client SHARED)
target_link_libraries(hamlet-client PRIVATE client)
set_target_properties(hamlet-client PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0
  PUBLIC_HEADER hamlet.h EXPORT_NAME client)

# Both package files find the rest from their own place, so an installation can be moved.
include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/hamlet)
set(pkgconfig_dir ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
file(RELATIVE_PATH include_from_pkgconfig ${pkgconfig_dir} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(hamlet-client.pc.in hamlet-client.pc @ONLY)
write_basic_package_version_file(hamlet-config-version.cmake COMPATIBILITY SameMajorVersion)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME headers)
install(TARGETS hamlet-client EXPORT hamlet-config
  LIBRARY COMPONENT library NAMELINK_COMPONENT headers
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT hamlet-config NAMESPACE hamlet:: DESTINATION ${package_dir})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/hamlet-config-version.cmake DESTINATION ${package_dir})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/hamlet-client.pc
  DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
