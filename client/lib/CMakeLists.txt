file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(client OBJECT ${sources})
target_link_libraries(client PUBLIC wire PkgConfig::enet m)
target_compile_definitions(client PRIVATE HAMLET_BUILDING)

add_library(hamlet-client SHARED)
target_link_libraries(hamlet-client PRIVATE client)
set_target_properties(hamlet-client PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0
  PUBLIC_HEADER hamlet.h)
install(TARGETS hamlet-client)
