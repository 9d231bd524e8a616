#include "server/app/test_world.h"

#include "client/bot/lines.h"
#include "server/command/terminal.h"
#include "server/plugin/values.h"

/* A test may come from a stranger, so it can name no file and no other machine. */
static bool check_given(const CommandLine *line, Error *error) {
    ARRAY_EACH (i, &line->given) {
        const Option *option = line->given.items[i];
        if (option_is_path(option) || strstr(option->name, "http")) {
            return FAIL(error, "a test cannot choose the setting %s", option->name);
        }
    }
    return true;
}

bool test_world_open(TestWorld *world, TextList words, const char *parents, const char *folders,
                     Error *error) {
    *world = (TestWorld){
        words,
        {.groups = {{world_choice_options, &world->choice}, {settings_options, &world->settings}}}};
    if (!command_line_parse(&world->line, (int)words.count, words.items, error) ||
        !check_given(&world->line, error)) {
        return false;
    }
    world->choice.mods = parents;
    world->choice.mod_folders = folders;
    world->server.operations = (Operations){.argc = (int)words.count,
                                            .argv = words.items,
                                            .choice = &world->choice,
                                            .settings = &world->settings,
                                            .players_ceiling = PLAYERS_MAX};
    world->is_open = true;
    return local_server_open(&world->server, error) == EXIT_DONE;
}

bool test_world_close(TestWorld *world, Error *error) {
    bool saved = !world->is_open || local_server_close(&world->server, error);
    local_server_free(&world->server);
    command_line_free(&world->line);
    text_list_free(&world->words);
    json_decref(world->reply);
    *world = (TestWorld){0};
    return saved;
}

static TestWorld *world_of(lua_State *lua) {
    TestWorld *world = lua_touserdata(lua, lua_upvalueindex(1));
    if (!world->server.frame.sim) {
        luaL_error(lua, "the server runs only inside a test");
    }
    return world;
}

static int give_reply(lua_State *lua, TestWorld *world, json_t *reply) {
    json_decref(world->reply);
    world->reply = reply;
    (void)json_object_del(reply, REPLY_WORDS); /* it may have none */
    value_copy(lua, reply);
    return 1;
}

static const char *line_at(lua_State *lua, int index) {
    size_t size;
    const char *line = luaL_checklstring(lua, index, &size);
    if (size > COMMAND_LINE_MAX || !text_is_printable(line, size) || !line[strspn(line, " ")]) {
        luaL_error(lua, "wanted one line of UTF-8, of 1 to %d bytes", COMMAND_LINE_MAX);
    }
    return line;
}

static LocalPlayer *player_at(lua_State *lua, int index) {
    const LocalServer *server = &world_of(lua)->server;
    lua_Integer number = luaL_checkinteger(lua, index);
    if (number < 0 || (size_t)number >= server->players.count) {
        luaL_error(lua, "that player is another test's");
    }
    return server->players.items[number];
}

static int run(lua_State *lua) {
    TestWorld *world = world_of(lua);
    return give_reply(lua, world, local_server_run(&world->server, line_at(lua, 1)));
}

static int tick(lua_State *lua) {
    local_server_tick(&world_of(lua)->server);
    return 0;
}

static int restart(lua_State *lua) {
    TestWorld *world = world_of(lua);
    Error error;
    world->is_open = local_server_close(&world->server, &error);
    if (!world->is_open || local_server_open(&world->server, &error) != EXIT_DONE) {
        return luaL_error(lua, "%s", error.message);
    }
    return 0;
}

static int join(lua_State *lua) {
    TestWorld *world = world_of(lua);
    const char *name = luaL_checkstring(lua, 1);
    if (!player_name_is_valid(name)) {
        return luaL_error(lua, PLAYER_NAME_RULE);
    }
    const char *language = luaL_optstring(lua, 2, NULL);
    LocalPlayer *player = local_server_connect(&world->server, name);
    if (language && !hamlet_set_language(player->bot.client, language)) {
        local_player_leave(player);
        return luaL_error(lua, "wanted a language such as de or pt_BR");
    }
    json_t *failure = bot_join(&player->bot);
    if (failure) {
        lua_pushnil(lua);
        give_reply(lua, world, failure);
        lua_getfield(lua, -1, "message");
        lua_replace(lua, -2);
        return 2;
    }
    lua_pushinteger(lua, (lua_Integer)world->server.players.count - 1);
    return 1;
}

static int act(lua_State *lua) {
    LocalPlayer *player = player_at(lua, 1);
    char line[COMMAND_LINE_MAX + 1];
    text_print(line, sizeof line, "%s", line_at(lua, 2));
    return give_reply(lua, world_of(lua), bot_run_line(&player->bot, text_trim_line(line)));
}

static int leave(lua_State *lua) {
    local_player_leave(player_at(lua, 1));
    return tick(lua);
}

void test_world_push_functions(lua_State *lua, TestWorld *world) {
    static const luaL_Reg functions[] = {{"run", run},   {"tick", tick}, {"restart", restart},
                                         {"join", join}, {"act", act},   {"leave", leave},
                                         {NULL, NULL}};
    lua_newtable(lua);
    lua_pushlightuserdata(lua, world);
    luaL_setfuncs(lua, functions, 1);
}
