# The libraries of the browser's build, compiled from Debian's source packages. Their own build
# systems would spend minutes probing a compiler whose answers are known.

set(packages fribidi jansson libogg libsodium libvorbis libzstd msgpack-c)
set(sources ${PROJECT_BINARY_DIR}/sources)
set(headers ${PROJECT_BINARY_DIR}/include)
execute_process(COMMAND ${PROJECT_SOURCE_DIR}/scripts/fetch-sources ${sources} ${packages}
  COMMAND_ERROR_IS_FATAL ANY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS /var/lib/dpkg/status)

# Makes PkgConfig::`name`, as the other builds have it. Paths are within the sources.
function(web_library name)
  cmake_parse_arguments(PARSE_ARGV 1 its "" "" "FILES;INCLUDES;DEFINES")
  list(TRANSFORM its_FILES PREPEND ${sources}/)
  list(TRANSFORM its_INCLUDES PREPEND ${sources}/)
  file(GLOB_RECURSE files ${its_FILES})
  add_library(${name} STATIC ${files})
  add_library(PkgConfig::${name} ALIAS ${name})
  set_target_properties(${name} PROPERTIES C_EXTENSIONS ON COMPILE_OPTIONS -w)
  target_include_directories(${name} SYSTEM PUBLIC ${headers} ${its_INCLUDES})
  target_compile_definitions(${name} PRIVATE ${its_DEFINES})
endfunction()

# Fills in a header's template. The other arguments are NAME=VALUE.
function(web_header template header)
  foreach(pair ${ARGN})
    string(REPLACE "=" ";" pair ${pair})
    set(${pair})
  endforeach()
  configure_file(${sources}/${template} ${headers}/${header} @ONLY)
endfunction()

web_header(jansson/src/jansson_config.h.in jansson_config.h json_inline=inline json_have_long_long=1
  json_have_localeconv=0 json_have_atomic_builtins=0 json_have_sync_builtins=0)
file(CONFIGURE OUTPUT ${headers}/jansson_private_config.h CONTENT "#define HAVE_STDINT_H 1\n")
web_library(jansson FILES jansson/src/*.c INCLUDES jansson/src DEFINES HAVE_CONFIG_H)

set(sodium libsodium/src/libsodium)
web_header(${sodium}/include/sodium/version.h.in sodium/version.h
  SODIUM_LIBRARY_VERSION_MAJOR=0 SODIUM_LIBRARY_VERSION_MINOR=0)
web_library(sodium FILES ${sodium}/*.c INCLUDES ${sodium}/include ${sodium}/include/sodium
  DEFINES CONFIGURED=1 NATIVE_LITTLE_ENDIAN _GNU_SOURCE)
target_include_directories(sodium PRIVATE ${headers}/sodium)

web_library(zstd FILES libzstd/lib/common/*.c libzstd/lib/compress/*.c libzstd/lib/decompress/*.c
  INCLUDES libzstd/lib)

foreach(name pack_template sysdep)
  web_header(msgpack-c/cmake/${name}.h.in msgpack/${name}.h
    MSGPACK_ENDIAN_BIG_BYTE=0 MSGPACK_ENDIAN_LITTLE_BYTE=1)
endforeach()
web_library(msgpack FILES msgpack-c/src/*.c INCLUDES msgpack-c/include)
target_include_directories(msgpack SYSTEM PUBLIC ${headers}/msgpack)

web_header(libogg/include/ogg/config_types.h.in ogg/config_types.h INCLUDE_INTTYPES_H=0
  INCLUDE_STDINT_H=1 INCLUDE_SYS_TYPES_H=0 SIZE16=int16_t USIZE16=uint16_t SIZE32=int32_t
  USIZE32=uint32_t SIZE64=int64_t USIZE64=uint64_t)
set(parts bitrate block codebook envelope floor0 floor1 info lpc lsp mapping0 mdct psy registry res0
  sharedbook smallft synthesis vorbisfile window)
list(TRANSFORM parts REPLACE .+ libvorbis/lib/\\0.c)
web_library(vorbis FILES libogg/src/*.c ${parts} INCLUDES libogg/include libvorbis/include)

# cglm and stb are headers, which the installed packages have.
foreach(name cglm stb)
  file(CREATE_LINK /usr/include/${name} ${headers}/${name} SYMBOLIC)
endforeach()
file(CONFIGURE OUTPUT ${sources}/stb/stb.c CONTENT
  "#include <stb_image.h>\n#include <stb_image_write.h>\n")
web_header(fribidi/lib/fribidi-config.h.in fribidi-config.h SIZEOF_INT=4 FRIBIDI_MAJOR_VERSION=1)
web_library(graphics FILES stb/*.c fribidi/lib/*.c INCLUDES fribidi/lib
  DEFINES STB_IMAGE_IMPLEMENTATION STB_IMAGE_WRITE_IMPLEMENTATION STBI_ONLY_PNG
    HAVE_STDLIB_H HAVE_STRING_H HAVE_STRINGIZE STDC_HEADERS)
target_include_directories(graphics SYSTEM PUBLIC ${headers}/stb)

# What the page must say of the code and the font that it hands out.
file(READ ${PROJECT_SOURCE_DIR}/LICENSE licences)
foreach(package ${packages} emscripten fonts-unifont libcglm-dev libstb-dev)
  find_file(notice_of_${package} copyright NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH REQUIRED
    PATHS ${sources}/${package}/debian /usr/share/doc/${package})
  file(READ ${notice_of_${package}} notice)
  string(APPEND licences "\n==== Debian's package ${package} ====\n\n${notice}")
endforeach()
file(WRITE ${PROJECT_BINARY_DIR}/bin/licences.txt "${licences}")
