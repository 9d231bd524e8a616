# All but main.c is a library, which the tests and the simulator run too.
file(GLOB sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/main\\.c$")
add_library(app STATIC ${sources})
target_link_libraries(app PUBLIC ops bot builtin builtin_areas plugin_events plugin_world plugin_api
  behaviours net_enet import)

add_executable(hamlet main.c)
target_link_libraries(hamlet PRIVATE app)
if(NOT HAMLET_SANITIZE) # which brings its own allocator
  target_link_libraries(hamlet PRIVATE PkgConfig::jemalloc)
endif()
install(TARGETS hamlet DESTINATION bin)
