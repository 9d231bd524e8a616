#include <lualib.h>
#include <string.h>

#include "base/memory.h"
#include "server/plugin/sandbox/sandbox.h"

/* Each takes a few hundredths of a second. No plugin has the memory for so long a list. */
enum { SEARCH_STEPS_TRUSTED = 10000000, MOVED_MAX = 1 << 22 };

static lua_CFunction wrapped(lua_State *lua) {
    return lua_tocfunction(lua, lua_upvalueindex(1));
}

/* Errs on the safe side: any byte that could repeat something counts as if it did. */
static bool search_may_be_slow(size_t text_size, const char *pattern, size_t pattern_size) {
    double places = (double)text_size + 1, steps = places * (double)pattern_size;
    for (size_t i = 0; i < pattern_size && steps <= SEARCH_STEPS_TRUSTED; i++) {
        if (strchr("*+-?", pattern[i]) || (pattern[i] == '%' && pattern[i + 1] == 'b')) {
            steps *= places;
        }
    }
    return steps > SEARCH_STEPS_TRUSTED;
}

/* What a player types can make a pattern backtrack for years. */
static int search(lua_State *lua) {
    size_t text_size, pattern_size;
    luaL_checklstring(lua, 1, &text_size);
    const char *pattern = luaL_checklstring(lua, 2, &pattern_size);
    if (search_may_be_slow(text_size, pattern, pattern_size)) {
        sandbox_rehearse(lua, wrapped(lua));
    }
    return wrapped(lua)(lua);
}

/* No memory runs out to end the repeating of nothing. */
static int repeat(lua_State *lua) {
    size_t text_size, separator_size;
    luaL_checklstring(lua, 1, &text_size);
    luaL_checkinteger(lua, 2);
    luaL_optlstring(lua, 3, "", &separator_size);
    if (text_size + separator_size == 0) {
        lua_pushliteral(lua, "");
        return 1;
    }
    return wrapped(lua)(lua);
}

/* Nor to end the moving of nils. */
static int move(lua_State *lua) {
    lua_Number count =
        (lua_Number)luaL_checkinteger(lua, 3) - (lua_Number)luaL_checkinteger(lua, 2);
    luaL_argcheck(lua, count < MOVED_MAX, 3, "too many elements to move");
    return wrapped(lua)(lua);
}

static int make_coroutine(lua_State *lua) {
    return sandbox_make_coroutine(lua, wrapped(lua));
}

/* A coroutine's frames are not in the stack of whoever raises its error again. */
static int resume(lua_State *lua) {
    lua_State *thread = lua_tothread(lua, 1);
    int status_before = thread ? lua_status(thread) : LUA_OK;
    int results = wrapped(lua)(lua);
    if (thread && status_before <= LUA_YIELD && lua_status(thread) > LUA_YIELD) {
        sandbox_note_error(thread, lua);
    }
    return results;
}

/* As the function that Lua's own `wrap` makes, which leaves no frames of a failure. Its upvalues
 * are Lua's `resume` and `close`, and the coroutine. */
static int resume_or_raise(lua_State *lua) {
    lua_pushvalue(lua, lua_upvalueindex(3));
    lua_insert(lua, 1);
    int results = resume(lua);
    if (lua_toboolean(lua, -results)) {
        return results - 1;
    }
    if (lua_status(lua_tothread(lua, 1)) > LUA_YIELD) {
        lua_pushvalue(lua, lua_upvalueindex(2));
        lua_pushvalue(lua, 1);
        lua_call(lua, 1, 2);
    }
    return lua_error(lua);
}

/* Its upvalues are Lua's `create`, `resume` and `close`. */
static int make_wrapped_coroutine(lua_State *lua) {
    make_coroutine(lua);
    lua_pushvalue(lua, lua_upvalueindex(2));
    lua_pushvalue(lua, lua_upvalueindex(3));
    lua_rotate(lua, -3, 2);
    lua_pushcclosure(lua, resume_or_raise, 3);
    return 1;
}

static void wrap(lua_State *lua, const char *library, const char *name, lua_CFunction wrapper) {
    lua_getglobal(lua, library);
    lua_getfield(lua, -1, name);
    lua_pushcclosure(lua, wrapper, 1);
    lua_setfield(lua, -2, name);
    lua_pop(lua, 1);
}

void libraries_open_plain(lua_State *lua) {
    static const luaL_Reg libraries[] = {
        {LUA_GNAME, luaopen_base},        {LUA_TABLIBNAME, luaopen_table},
        {LUA_STRLIBNAME, luaopen_string}, {LUA_MATHLIBNAME, luaopen_math},
        {LUA_UTF8LIBNAME, luaopen_utf8},  {LUA_COLIBNAME, luaopen_coroutine}};
    static const char *const unsafe[] = {"dofile", "loadfile", "load", "print", "warn"};
    for (size_t i = 0; i < COUNT_OF(libraries); i++) {
        luaL_requiref(lua, libraries[i].name, libraries[i].func, true);
        lua_pop(lua, 1);
    }
    for (size_t i = 0; i < COUNT_OF(unsafe); i++) {
        lua_pushnil(lua);
        lua_setglobal(lua, unsafe[i]);
    }
}

void libraries_open(lua_State *lua) {
    static const char *const searches[] = {"find", "match", "gmatch", "gsub"};
    libraries_open_plain(lua);
    for (size_t i = 0; i < COUNT_OF(searches); i++) {
        wrap(lua, LUA_STRLIBNAME, searches[i], search);
    }
    wrap(lua, LUA_STRLIBNAME, "rep", repeat);
    wrap(lua, LUA_TABLIBNAME, "move", move);
    lua_getglobal(lua, LUA_COLIBNAME);
    lua_getfield(lua, -1, "create");
    lua_getfield(lua, -2, "resume");
    lua_getfield(lua, -3, "close");
    lua_pushcclosure(lua, make_wrapped_coroutine, 3);
    lua_setfield(lua, -2, "wrap");
    lua_pop(lua, 1);
    wrap(lua, LUA_COLIBNAME, "create", make_coroutine);
    wrap(lua, LUA_COLIBNAME, "resume", resume);

    /* The first buffer brings a metatable with it, so the heap would not know it for one. */
    luaL_Buffer buffer;
    luaL_buffinitsize(lua, &buffer, 2 * (size_t)LUAL_BUFFERSIZE);
    luaL_pushresult(&buffer);
    lua_pop(lua, 1);
}
