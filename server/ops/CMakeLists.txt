hamlet_folder(ops plugin net_web client_insides identity PkgConfig::edit PkgConfig::microhttpd)
target_include_directories(ops SYSTEM PRIVATE ${curl_INCLUDE_DIRS})
target_link_libraries(ops PRIVATE ${CMAKE_DL_LIBS})
