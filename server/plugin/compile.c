#include "server/plugin/sandbox.h"

#include <lauxlib.h>

#include "base/text.h"

static bool has_mark(Bytes text, const char *mark) {
    return text.size >= strlen(mark) && memcmp(text.data, mark, strlen(mark)) == 0;
}

bool compile(lua_State *lua, const Source *source) {
    const char *slash = strrchr(source->path, '/'), *name = slash ? slash + 1 : source->path;
    Bytes text = buffer_bytes(&source->text);
    if (has_mark(text, "\xFF\xFE") || has_mark(text, "\xFE\xFF")) {
        lua_pushfstring(lua, "%s is in UTF-16: save it as UTF-8", name);
        return false;
    }
    size_t mark = has_mark(text, "\xEF\xBB\xBF") ? 3 : 0;
    char chunk_name[LUA_IDSIZE];
    text_print(chunk_name, sizeof chunk_name, "=%s", name);
    /* Text alone: Lua does not check compiled code. */
    if (luaL_loadbufferx(lua, text.size ? (const char *)text.data + mark : "", text.size - mark,
                         chunk_name, "t") == LUA_OK) {
        return true;
    }
    const char *message = lua_tostring(lua, -1);
    if (!text_starts_with(message, chunk_name + 1)) {
        lua_pushfstring(lua, "%s: %s", name, message);
    } else if (strstr(message, "near '<\\194>'") || strstr(message, "near '<\\226>'")) {
        lua_pushfstring(lua, "%s, which may be a no-break space, a curly quote or a long dash",
                        message);
    }
    return false;
}

bool compile_check(const Source *source, Error *error) {
    lua_State *lua = memory_checked(luaL_newstate());
    bool compiled = compile(lua, source) || FAIL(error, "%s", lua_tostring(lua, -1));
    lua_close(lua);
    return compiled;
}
