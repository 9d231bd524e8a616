if(NOT EMSCRIPTEN) # only for the compiler's warnings, editors and lint
  hamlet_folder(play_web wire PkgConfig::jansson)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(play_system STATIC ${sources})
target_link_libraries(play_system PUBLIC play_keys wire PkgConfig::jansson)

# Each function of page.h becomes a call to the scripts' own.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page.h)
file(READ page.h header)
string(REGEX MATCHALL " page_[a-z_]+\\(" names "${header}")
list(TRANSFORM names REPLACE " page_(.*)\\("
  "page_\\1: function() { return Module.callPage('\\1', HEAPU8, arguments) }")
list(JOIN names ",\n" functions)
set(glue ${CMAKE_CURRENT_BINARY_DIR}/glue.js)
file(CONFIGURE OUTPUT ${glue} CONTENT "mergeInto(LibraryManager.library, {\n${functions}\n});\n")

set(settings ENVIRONMENT=web MODULARIZE EXPORT_ES6 INVOKE_RUN=0 DYNAMIC_EXECUTION=0
  MIN_WEBGL_VERSION=2 MAX_WEBGL_VERSION=2 ALLOW_MEMORY_GROWTH TOTAL_STACK=2MB INITIAL_MEMORY=64MB
  EXPORTED_FUNCTIONS=_main,_web_frame EXPORTED_RUNTIME_METHODS=callMain,ENV,FS,GL)
list(TRANSFORM settings PREPEND -s)
target_link_options(play_system INTERFACE ${settings} --js-library ${glue})
set_target_properties(play_system PROPERTIES INTERFACE_LINK_DEPENDS ${glue})
