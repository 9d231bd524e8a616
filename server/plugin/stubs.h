/* The Lua API as a file for lua-language-server, made from its tables. */
#pragma once

#include "server/plugin/api.h"

/* The caller frees it. */
Buffer stubs_make(const ApiPart *const *api);
