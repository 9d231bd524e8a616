file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(hamlet-client SHARED ${sources})
target_link_libraries(hamlet-client PRIVATE wire PkgConfig::enet m)
target_include_directories(hamlet-client PUBLIC ${PROJECT_SOURCE_DIR})
set_target_properties(hamlet-client PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0
  PUBLIC_HEADER hamlet.h)
install(TARGETS hamlet-client)
