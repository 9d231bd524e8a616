#include "server/plugin/sandbox/sandbox.h"

#include <lauxlib.h>
#include <limits.h>

#include "base/numbers.h"
#include "base/text.h"

static bool has_mark(Bytes text, const char *mark) {
    return text.size >= strlen(mark) && memcmp(text.data, mark, strlen(mark)) == 0;
}

/* Lua keeps the end of a name that is too long for it, and so does this. */
static void name_script(const Mod *mod, const Source *script, char name[LUA_IDSIZE - 1]) {
    const char *slash = strrchr(script->path, '/');
    char whole[PATH_MAX];
    if (mod->kind == MOD_PLUGIN) {
        text_print(whole, sizeof whole, "%s", slash ? slash + 1 : script->path);
    } else {
        text_print(whole, sizeof whole, "%s%s", mod->name, script->path + strlen(mod->path));
    }
    size_t size = strlen(whole);
    text_print(name, LUA_IDSIZE - 1, "%s", whole + size - MIN_OF(size, LUA_IDSIZE - 2));
}

bool compile(lua_State *lua, const Mod *mod, const Source *script) {
    char name[LUA_IDSIZE - 1];
    name_script(mod, script, name);
    Bytes text = buffer_bytes(&script->text);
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

bool compile_check(const Mod *mod, Error *error) {
    lua_State *lua = memory_checked(luaL_newstate());
    bool compiled = true;
    for (size_t i = 0; i < mod->scripts.count && compiled; i++) {
        compiled =
            compile(lua, mod, &mod->scripts.items[i]) || FAIL(error, "%s", lua_tostring(lua, -1));
        lua_settop(lua, 0);
    }
    lua_close(lua);
    return compiled;
}
