/* The Lua functions for chat and titles. */
#include "server/access/mutes.h"
#include "server/plugin/api/arguments.h"
#include "server/plugin/screens/texts.h"
#include "server/stream/chat.h"
#include "server/stream/screens.h"

enum { USUAL_TITLE_SECONDS = 3 };

#define CHAT_RULE ((TextRule){CHAT_TEXT_MAX, false, PLAIN_STYLE})

/* A plugin that repeats what a player typed must not publish a private message, nor get round a
 * mute or an ignore. */
static bool may_reach(lua_State *lua, const Player *listener) {
    const Sim *sim = sim_of(lua);
    Trigger trigger = plugin_of(lua)->trigger;
    const Account *typist = account_by_id(sim, trigger.player);
    bool may_quote = typist && trigger.has_arguments && !trigger.is_timer;
    bool is_withheld =
        trigger.is_private || (may_quote && (mute_find(sim, typist, &(Mute){0}) ||
                                             ignores(sim, listener->account, typist)));
    return !is_withheld || typist == listener->account;
}

static int say(lua_State *lua) {
    lua_settop(lua, 1);
    Description description = description_begin(lua);
    RichText text;
    if (read_rich_text(&description, 1, CHAT_RULE, &text)) {
        ARRAY_EACH (i, players_online(sim_of(lua))) {
            const Player *listener = players_online(sim_of(lua))->items[i];
            if (may_reach(lua, listener)) {
                chat_tell_rich(listener, &text);
            }
        }
    }
    return description_end(&description);
}

static int tell(lua_State *lua) {
    lua_settop(lua, 2);
    Player *listener;
    const char *fault = take_player(lua, 1, &listener);
    Description description = description_begin(lua);
    RichText text;
    if (read_rich_text(&description, 2, CHAT_RULE, &text) &&
        description_accepts(&description, fault) && may_reach(lua, listener)) {
        chat_tell_rich(listener, &text);
    }
    return description_end(&description);
}

typedef struct {
    RichText text, subtitle;
    double seconds;
} Title;

static bool read_title(Description *description, int index, Title *title) {
    lua_State *lua = description->lua;
    TextRule rule = LINE_RULE;
    Keys keys;
    *title = (Title){.seconds = lua_isnil(lua, index) ? 0 : USUAL_TITLE_SECONDS};
    if (!lua_istable(lua, index)) {
        return lua_isnil(lua, index) || read_rich_text(description, index, rule, &title->text);
    }
    return keys_push(description, index, "text, subtitle, seconds, color, bold", &keys) &&
           key_text(keys, "subtitle", rule, &title->subtitle) && keys_style(keys, &rule.style) &&
           key_text(keys, "text", rule, &title->text) &&
           key_number(keys, "seconds", 0, (double)TITLE_TICKS_MAX / TICKS_PER_SECOND,
                      &title->seconds);
}

static void show_title(const Plugin *plugin, Player *player, const Title *title) {
    Buffer texts = {0};
    rich_text_encode(&title->text, &texts);
    rich_text_encode(&title->subtitle, &texts);
    bool is_new = screens_set_title(player, plugin, buffer_bytes(&texts),
                                    (int)ceil(title->seconds * TICKS_PER_SECOND));
    if (is_new && !screens_are_supported(player)) {
        chat_tell_if_room(player, title->text.text);
        chat_tell_if_room(player, title->subtitle.text);
    }
    buffer_free(&texts);
}

static int title(lua_State *lua) {
    lua_settop(lua, 2);
    Player *player;
    const char *fault = take_player(lua, 1, &player);
    Description description = description_begin(lua);
    Title title;
    if (read_title(&description, 2, &title) && description_accepts(&description, fault) &&
        may_reach(lua, player)) {
        show_title(plugin_of(lua), player, &title);
    }
    return description_end(&description);
}

static const ApiFunction functions[] = {
    {"say", say, API_SPEAKS, "text: " API_TEXT, API_DONE, "Tells everyone."},
    {"tell", tell, API_SPEAKS, "player: string; text: " API_TEXT, API_DONE, "Tells one player."},
    {"title", title, API_SPEAKS, "player: string; title: string|hamlet.Title|nil", API_DONE,
     "Shows large words in the middle of their screen."},
    {0}};

static const ApiClass classes[] = {{"Span", "text: " API_TEXT "; color?: string; bold?: boolean"},
                                   {"Title", "text?: " API_TEXT "; subtitle?: " API_TEXT
                                             "; seconds?: number; color?: string; bold?: boolean"},
                                   {0}};

const ApiPart talk_api = {functions, classes};
