# The player and its lines are a library, which `hamlet mod test` uses too.
set(program_sources main.c swarm.c swarm_member.c target.c)
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
list(REMOVE_ITEM sources ${program_sources})
add_library(bot STATIC ${sources})
target_compile_definitions(bot PUBLIC _GNU_SOURCE)
target_link_libraries(bot PUBLIC client_insides PkgConfig::jansson m)

add_executable(hamlet-bot ${program_sources})
target_link_libraries(hamlet-bot PRIVATE bot identity ${wslay})
install(TARGETS hamlet-bot DESTINATION bin COMPONENT bot)
