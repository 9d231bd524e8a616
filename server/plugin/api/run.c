/* hamlet.run: a mod's way to the console's commands. */
#include "server/command/terminal.h"
#include "server/plugin/api/arguments.h"
#include "server/plugin/callbacks.h"
#include "server/plugin/runners.h"

enum { WORDS_MAX = 32 };

static const char line_rule[] = "a command is one line of UTF-8, of up to 4,000 bytes";
enum { LINE_BYTES_MAX = 4000 };
_Static_assert((int)LINE_BYTES_MAX < (int)COMMAND_LINE_MAX, "a terminal takes the line");

/* Adds the value at the top to the line, as one argument. Returns what is wrong, or NULL. */
static const char *add_word(lua_State *lua, char *line) {
    char number[64];
    const char *word = number;
    int is_whole;
    lua_Integer whole = lua_tointegerx(lua, -1, &is_whole);
    if (lua_type(lua, -1) == LUA_TSTRING) {
        word = plain_text_at(lua, -1, LINE_BYTES_MAX);
    } else if (is_whole) {
        text_print(number, sizeof number, LUA_INTEGER_FMT, whole);
    } else {
        luaL_argcheck(lua, lua_isnumber(lua, -1), 1, "wanted a list of texts and numbers");
        text_print(number, sizeof number, "%.6f", lua_tonumber(lua, -1));
    }
    size_t size = strlen(line);
    if (!word || size + strlen(word) + strlen(" \"\"") > LINE_BYTES_MAX) {
        return line_rule;
    }
    const char *quote = strchr(word, ' ') ? "\"" : "";
    char *end = line + size;
    text_print(end, LINE_BYTES_MAX + 1 - size, "%s%s", size ? " " : "", quote);
    end += strlen(end);
    for (const char *letter = word; *letter; letter++) {
        *end++ = (char)(*letter == '"' ? LITERAL_QUOTE : *letter);
    }
    memcpy(end, quote, strlen(quote) + 1);
    return *word ? NULL : "an argument is empty";
}

/* A nil in the list is an error, since the arguments after it would move up. */
static const char *join_words(lua_State *lua, char *line) {
    int count = 0;
    for (lua_pushnil(lua); count <= WORDS_MAX && lua_next(lua, 1); lua_pop(lua, 1)) {
        count++;
    }
    luaL_argcheck(lua, count >= 1 && count <= WORDS_MAX, 1, "wanted a list of 1 to 32 words");
    const char *fault = NULL;
    for (int place = 1; place <= count && !fault; place++) {
        lua_rawgeti(lua, 1, place);
        fault = add_word(lua, line);
        lua_pop(lua, 1);
    }
    return fault;
}

static int run(lua_State *lua) {
    Plugin *plugin = plugin_of(lua);
    char joined[LINE_BYTES_MAX + 1] = "";
    lua_settop(lua, 2);
    const char *line = lua_istable(lua, 1) ? joined : plain_text_at(lua, 1, LINE_BYTES_MAX);
    const char *fault = line == joined ? join_words(lua, joined) : line ? NULL : line_rule;
    if (fault || plugin->trigger.is_private) {
        return refuse(lua, fault ? fault : PRIVATE_RULE);
    }
    if (runner_waiting(plugin) >= RUNS_WAITING_MAX) {
        plugin->limit_met = "commands that wait";
        return luaL_error(lua, "the limit of %d commands that wait is reached", RUNS_WAITING_MAX);
    }
    Callback callback = callback_keep(lua, 2);
    sandbox_enter_host();
    runner_add(plugin, line, callback);
    sandbox_leave_host();
    return succeed(lua);
}

static void stop(Plugin *plugin) {
    runner_forget(plugin, plugin->is_in_force);
}

static const ApiFunction functions[] = {
    {"run", run, API_ACTS, "command: string|(string|number)[]; callback?: fun(reply: hamlet.Reply)",
     API_DONE, "Runs a console command soon. In a list, each entry stays one argument."},
    {0}};

static const ApiClass classes[] = {
    {"Reply", "ok: boolean; error?: string; message?: string; [string]: any"}, {0}};

const ApiPart run_api = {functions, classes, .stop = stop};
