add_library(client_insides STATIC $<TARGET_OBJECTS:client>)
target_link_libraries(client_insides PUBLIC wire PkgConfig::enet m)
hamlet_unit_tests(app client_insides)
