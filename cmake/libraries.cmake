find_package(PkgConfig REQUIRED)

# What the server and the clients both need. client/CMakeLists.txt adds those of hamlet-play.
pkg_check_modules(enet REQUIRED IMPORTED_TARGET libenet)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
pkg_search_module(msgpack REQUIRED IMPORTED_TARGET msgpack-c msgpack)
# Debian 13's msgpack-c.pc says -Iinclude, which CMake refuses. The headers are in /usr/include.
list(FILTER msgpack_INCLUDE_DIRS INCLUDE REGEX "^/")
set_target_properties(PkgConfig::msgpack PROPERTIES
  INTERFACE_INCLUDE_DIRECTORIES "${msgpack_INCLUDE_DIRS}")
find_library(wslay wslay REQUIRED) # for the server and the bot; Debian gives pkg-config no file

if(NOT HAMLET_SERVER)
  return()
endif()
pkg_check_modules(edit REQUIRED IMPORTED_TARGET libedit)
pkg_check_modules(gnutls REQUIRED IMPORTED_TARGET gnutls)
pkg_check_modules(jemalloc REQUIRED IMPORTED_TARGET jemalloc)
pkg_check_modules(microhttpd REQUIRED IMPORTED_TARGET libmicrohttpd)
pkg_check_modules(png REQUIRED IMPORTED_TARGET libpng)
pkg_check_modules(sqlite REQUIRED IMPORTED_TARGET sqlite3)
pkg_check_modules(uv REQUIRED IMPORTED_TARGET libuv)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(yaml REQUIRED IMPORTED_TARGET yaml-0.1)
pkg_check_modules(zlib REQUIRED IMPORTED_TARGET zlib)
# Only its headers: server/ops/agones.c loads the library when it is needed.
pkg_check_modules(curl REQUIRED libcurl)

# Each minor version of Lua changes both its C API and the language that plugins are written in.
pkg_search_module(lua IMPORTED_TARGET lua5.4 lua-5.4 lua54 lua)
if(NOT lua_FOUND OR NOT lua_VERSION MATCHES "^5\\.4(\\.|$)")
  set(found "none")
  if(lua_FOUND)
    set(found "only Lua ${lua_VERSION}")
  endif()
  unset(lua_FOUND CACHE) # so that the next run looks again
  message(FATAL_ERROR "Hamlet needs Lua 5.4, and pkg-config finds ${found}. "
    "On Debian, install liblua5.4-dev.")
endif()
