hamlet_folder(admin plugin PkgConfig::edit PkgConfig::microhttpd)
target_include_directories(admin SYSTEM PRIVATE ${curl_INCLUDE_DIRS})
target_link_libraries(admin PRIVATE ${CMAKE_DL_LIBS})
