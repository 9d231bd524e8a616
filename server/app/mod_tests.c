#include "server/app/mod_tests.h"

#include <errno.h>

#include "base/os/folders.h"
#include "server/app/test_world.h"
#include "server/plugin/sandbox/sandbox.h"

/* Of one test's own Lua: some seconds. */
enum { INSTRUCTIONS_MAX = 1000000000 };

typedef struct {
    TestRun *run;
    const Mod *mod;
    Mod kit;         /* its one script is testing.lua */
    Sources scripts; /* of tests/, by their names */
    const Source *file;
    TestWorld world;
} Testing;

/* Takes the line. */
static void say(char *line) {
    (void)finish_with_text(line); /* the summary shows a failure */
    free(line);
}

static int print(lua_State *lua) {
    char *text = text_copy(luaL_checkstring(lua, 1));
    for (char *rest = text; rest;) {
        char *line = strsep(&rest, "\n");
        text_make_printable(line);
        say(text_format("     %s\n", line));
    }
    free(text);
    return 0;
}

/* One of the tests' files, or else one of the mod's own. */
static int load(lua_State *lua) {
    const Testing *testing = lua_touserdata(lua, lua_upvalueindex(1));
    const char *name = luaL_checkstring(lua, 1);
    const Source *script = sources_find(&testing->scripts, name);
    script = script ? script : sources_find(&testing->mod->scripts, name);
    if (!script) {
        return luaL_error(lua, "require: there is no %s in the mod or its tests/", name);
    }
    return compile(lua, testing->mod, script) ? 1 : lua_error(lua);
}

/* Leaves out the kit's own calls, which are of no interest. */
static int add_traceback(lua_State *lua) {
    luaL_tolstring(lua, 1, NULL);
    lua_Debug frame;
    for (int level = 1; lua_getstack(lua, level, &frame); level++) {
        lua_getinfo(lua, "Sl", &frame);
        const char *place = lua_pushfstring(lua, "%s:%d", frame.short_src, frame.currentline);
        if (strchr(place, '/') && !text_starts_with(lua_tostring(lua, 2), place)) {
            lua_pushfstring(lua, "%s\n     from %s", lua_tostring(lua, 2), place);
            lua_replace(lua, 2);
        }
        lua_settop(lua, 2);
    }
    return 1;
}

static void stop_runaway(lua_State *lua, lua_Debug *frame) {
    (void)frame;
    luaL_error(lua, "the test has run for too long");
}

/* Calls the function below its arguments. On failure the error takes their place. */
static bool call(lua_State *lua, int arguments, int results) {
    int handler = lua_gettop(lua) - arguments;
    lua_pushcfunction(lua, add_traceback);
    lua_insert(lua, handler);
    lua_sethook(lua, stop_runaway, LUA_MASKCOUNT, INSTRUCTIONS_MAX);
    bool succeeded = lua_pcall(lua, arguments, results, handler) == LUA_OK;
    lua_remove(lua, handler);
    return succeeded;
}

/* Of the test at the top. */
static TextList flags_of(lua_State *lua, Terrain terrain) {
    const char *const usual[] = {"--seed",      "1",     "--villages", "false",
                                 "--creatures", "false", "--terrain",  terrain_names[terrain]};
    TextList words = {0};
    for (size_t i = 0; i < COUNT_OF(usual); i++) {
        ARRAY_PUSH(&words, text_copy(usual[i]));
    }
    lua_getfield(lua, -1, "flags");
    for (int i = 1; lua_rawgeti(lua, -1, i) == LUA_TSTRING; i++) {
        ARRAY_PUSH(&words, text_copy(lua_tostring(lua, -1)));
        lua_pop(lua, 1);
    }
    lua_pop(lua, 2);
    return words;
}

/* The test is at the top. Returns why it failed, which the caller frees; or NULL. */
static char *play(lua_State *lua, Testing *testing) {
    const TestRun *run = testing->run;
    uint64_t errors_before = log_counts().errors;
    Error error;
    char *failure = NULL;
    if (test_world_open(&testing->world, flags_of(lua, run->terrain), run->parents, run->folders,
                        &error)) {
        local_server_tick(&testing->world.server);
        lua_getfield(lua, -1, "body");
        failure = call(lua, 0, 1) ? NULL : text_copy(lua_tostring(lua, -1));
        lua_pop(lua, 1);
    } else {
        failure = text_copy(error.message);
    }
    if (!test_world_close(&testing->world, &error) && !failure) {
        failure = text_copy(error.message);
    }
    return failure || log_counts().errors == errors_before
               ? failure
               : text_copy("the server logged an error");
}

static void run_test(lua_State *lua, Testing *testing) {
    lua_getfield(lua, -1, "name");
    char *name = text_format("%s: %s", testing->mod->name, lua_tostring(lua, -1));
    lua_pop(lua, 1);
    text_make_printable(name);
    if (!testing->run->only || strcasestr(name, testing->run->only)) {
        char *failure = play(lua, testing);
        say(failure ? text_format("FAIL %s\n     %s\n", name, failure)
                    : text_format("ok   %s\n", name));
        *(failure ? &testing->run->failed : &testing->run->passed) += 1;
        free(failure);
    }
    free(name);
}

static int run_file(lua_State *lua) {
    Testing *testing = lua_touserdata(lua, 1);
    libraries_open_plain(lua);
    if (!compile(lua, &testing->kit, &testing->kit.scripts.items[0])) {
        return lua_error(lua);
    }
    test_world_push_functions(lua, &testing->world);
    lua_pushlightuserdata(lua, testing);
    luaL_setfuncs(lua, (const luaL_Reg[]){{"print", print}, {"load", load}, {NULL, NULL}}, 1);
    lua_call(lua, 1, 1);
    if (!compile(lua, testing->mod, testing->file) || !call(lua, 0, 0)) {
        return lua_error(lua);
    }
    for (int i = 1; lua_rawgeti(lua, -1, i) == LUA_TTABLE; i++) {
        run_test(lua, testing);
        lua_pop(lua, 1);
    }
    return 0;
}

static bool read_kit(Testing *testing, Error *error) {
    char *path = setup_installed_path("mod-kit/testing.lua", error);
    Source source;
    bool read = path && source_read(path, &source, error);
    if (read) {
        testing->kit = mod_of_plugin(&source);
        source_free(&source);
    }
    free(path);
    return read;
}

static bool read_scripts(Testing *testing, Error *error) {
    char *folder = text_format("%s/tests", testing->mod->path);
    TextList paths = {0};
    bool read = folder_list(folder, &paths) || errno == ENOENT ||
                FAIL(error, "cannot read %s: %s", folder, strerror(errno));
    for (size_t i = 0; i < paths.count && read; i++) {
        const char *name = strrchr(paths.items[i], '/') + 1, *ending = strrchr(name, '.');
        Source source;
        if (name[0] != '.' && ending && text_same_ignoring_case(ending, ".lua") &&
            (read = source_read(paths.items[i], &source, error))) {
            sources_put(&testing->scripts, name, source.path, buffer_bytes(&source.text));
            source_free(&source);
        }
    }
    text_list_free(&paths);
    free(folder);
    return read;
}

bool mod_tests_run(TestRun *run, const Mod *mod, Error *error) {
    Testing testing = {run, mod};
    bool ran = read_kit(&testing, error) && read_scripts(&testing, error);
    for (size_t i = 0; i < testing.scripts.count && ran; i++) {
        testing.file = &testing.scripts.items[i];
        lua_State *lua = memory_checked(luaL_newstate());
        lua_pushcfunction(lua, run_file);
        lua_pushlightuserdata(lua, &testing);
        ran = lua_pcall(lua, 1, 0, 0) == LUA_OK || FAIL(error, "%s", lua_tostring(lua, -1));
        lua_close(lua);
    }
    sources_free(&testing.scripts);
    mod_free(&testing.kit);
    return ran;
}
