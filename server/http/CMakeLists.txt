hamlet_folder(http os report)
target_include_directories(http SYSTEM PUBLIC ${curl_INCLUDE_DIRS})
target_link_libraries(http PRIVATE ${CMAKE_DL_LIBS})
