/* The Lua functions for texts and names in a player's language. */
#include "server/plugin/api/arguments.h"

/* Whoever is not online, such as the console, has the default. */
static Language language_at(lua_State *lua, int index) {
    Player *player;
    return lua_isnoneornil(lua, index) || take_player(lua, index, &player) ? LANGUAGE_DEFAULT
                                                                           : player->language;
}

/* Pushes the value for a placeholder such as {name} or {1}, or else the placeholder itself. */
static void push_value(lua_State *lua, int values, const char *placeholder, size_t size) {
    lua_pushlstring(lua, placeholder + 1, size - 2);
    if (strspn(placeholder + 1, "0123456789") == size - 2) {
        lua_pushinteger(lua, lua_tointeger(lua, -1));
        lua_remove(lua, -2);
    }
    if (lua_gettable(lua, values) == LUA_TNIL) {
        lua_pushlstring(lua, placeholder, size);
    } else {
        luaL_tolstring(lua, -1, NULL);
    }
    lua_remove(lua, -2);
}

/* A value is never searched for placeholders, so a player's words stay as they are. */
static int translate_text(lua_State *lua) {
    Language language = language_at(lua, 1);
    size_t length;
    const char *source = luaL_checklstring(lua, 2, &length);
    bool has_values = !lua_isnoneornil(lua, 3);
    if (has_values) {
        luaL_checktype(lua, 3, LUA_TTABLE);
    }
    if (length > TRANSLATED_TEXT_MAX || strlen(source) != length) {
        return refuse(lua, "a text to translate has up to 4096 bytes, and no zero");
    }
    const Translations *all = &sim_of(lua)->content->names.translations;
    int folder = translations_folder_at(all, plugin_of(lua)->mod->path);
    luaL_Buffer result;
    luaL_buffinit(lua, &result);
    for (const char *at = translations_find(all, folder, language, source); *at;) {
        size_t size = has_values ? placeholder_size(at) : 0;
        if (size) {
            push_value(lua, 3, at, size);
            luaL_addvalue(&result);
            at += size;
        } else {
            luaL_addchar(&result, *at++);
        }
    }
    luaL_pushresult(&result);
    return 1;
}

static int display_name(lua_State *lua) {
    char name[BLOCK_WORD_MAX + 2];
    const char *given = name_at(lua, 1), *shown = NULL;
    text_print(name, sizeof name, "%.*s", (int)strcspn(given, "["), given);
    text_make_lower(name);
    Language language = language_at(lua, 2);
    for (NameKind kind = strchr(given, '[') ? NAME_OF_BLOCK : NAME_OF_ITEM;
         kind <= NAME_OF_MACHINE && !shown && block_word_is_valid(name); kind++) {
        shown = names_shown(&sim_of(lua)->content->names, kind, name, language);
    }
    if (!shown) {
        return refuse(lua, "no item, block, creature or machine has that name");
    }
    lua_pushstring(lua, shown);
    return 1;
}

static const ApiFunction functions[] = {
    {"translate", translate_text, API_READS, "player: string?; text: string; values?: table",
     "string; string?", "The text in the player's language, with a value in each {placeholder}."},
    {"display_name", display_name, API_READS, "name: string; player?: string", "string?; string?",
     "What an item, block, creature or machine is called, in the player's language."},
    {0}};

const ApiPart language_api = {functions};
