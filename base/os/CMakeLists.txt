if(EMSCRIPTEN) # where client/play/system/web keeps whole files
  add_library(os STATIC key_file.c)
  target_link_libraries(os PUBLIC base)
  return()
endif()
hamlet_folder(os base)
target_compile_definitions(os PRIVATE _GNU_SOURCE)
