#include "server/plugin/sandbox/sandbox.h"

enum { MODULE_NAME_MAX = 255 };

/* The stack of `require`. */
enum { NAME = 1, SCRIPT, RESULT };

#define MOD_UPVALUE lua_upvalueindex(1)
#define RESULTS_UPVALUE lua_upvalueindex(2)

/* "a.b" is a/b.lua, or else a/b/init.lua. */
static const Source *find_script(lua_State *lua, const Mod *mod, const char *name) {
    char stem[MODULE_NAME_MAX + 1], file[MODULE_NAME_MAX + 16];
    text_print(stem, sizeof stem, "%s", name);
    text_make_lower(stem);
    for (char *dot; (dot = strchr(stem, '.'));) {
        *dot = '/';
    }
    text_print(file, sizeof file, "%s.lua", stem);
    const Source *script = sources_find(&mod->scripts, file);
    text_print(file, sizeof file, "%s/" INIT_SCRIPT, stem);
    script = script ? script : sources_find(&mod->scripts, file);
    if (!script) {
        const char *ending = strrchr(name, '.');
        luaL_error(lua, "require: the mod %s has no file %s.lua%s", mod->name, stem,
                   ending && text_same_ignoring_case(ending, ".lua")
                       ? "; leave .lua out of the name"
                       : ", and can load only its own");
    }
    return script;
}

static int require(lua_State *lua);

/* The script that the call at that level is loading, or NULL. Asking the stack, rather than keeping
 * marks, leaves nothing behind when a script fails. */
static const Source *script_being_loaded(lua_State *lua, lua_Debug *frame) {
    lua_getinfo(lua, "f", frame);
    bool is_require = lua_tocfunction(lua, -1) == require;
    lua_pop(lua, 1);
    if (!is_require || !lua_getlocal(lua, frame, SCRIPT)) {
        return NULL;
    }
    const Source *script = lua_islightuserdata(lua, -1) ? lua_touserdata(lua, -1) : NULL;
    lua_pop(lua, 1);
    return script;
}

static void refuse_circle(lua_State *lua, const Source *script) {
    lua_pushstring(lua, script->name);
    lua_Debug frame;
    for (int level = 1; lua_getstack(lua, level, &frame); level++) {
        const Source *outer = script_being_loaded(lua, &frame);
        if (outer) {
            lua_pushfstring(lua, "%s requires %s", outer->name, lua_tostring(lua, -1));
            lua_remove(lua, -2);
        }
        if (outer == script) {
            luaL_error(lua, "require goes in a circle: %s", lua_tostring(lua, -1));
        }
    }
    lua_pop(lua, 1);
}

static int require(lua_State *lua) {
    const Mod *mod = lua_touserdata(lua, MOD_UPVALUE);
    size_t size;
    const char *name = luaL_checklstring(lua, NAME, &size);
    luaL_argcheck(lua, size == strlen(name) && size <= MODULE_NAME_MAX, NAME, "no file's name");
    const Source *script = find_script(lua, mod, name);
    lua_settop(lua, NAME);
    lua_pushlightuserdata(lua, (void *)script);
    if (lua_rawgetp(lua, RESULTS_UPVALUE, script) != LUA_TNIL) {
        return 1;
    }
    lua_settop(lua, SCRIPT);
    refuse_circle(lua, script);
    if (!compile(lua, mod, script)) {
        return lua_error(lua);
    }
    lua_pushvalue(lua, NAME);
    sandbox_call(lua, 1, 1);
    if (lua_isnil(lua, RESULT)) {
        lua_pushboolean(lua, true);
    }
    lua_pushvalue(lua, -1);
    lua_rawsetp(lua, RESULTS_UPVALUE, script);
    return 1;
}

void modules_run(lua_State *lua, const Mod *mod) {
    lua_pushlightuserdata(lua, (void *)mod);
    lua_newtable(lua);
    lua_pushcclosure(lua, require, 2);
    if (mod->kind != MOD_PLUGIN) {
        lua_pushvalue(lua, -1);
        lua_setglobal(lua, "require");
    }
    lua_pushliteral(lua, "init");
    lua_call(lua, 1, 0);
}
