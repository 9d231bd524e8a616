/* The Lua functions for chat. */
#include "server/access/mutes.h"
#include "server/plugin/api/arguments.h"
#include "server/stream/chat.h"

static const char text_rule[] = "a message is one line of UTF-8, of up to 256 bytes";

/* A plugin that repeats what a player typed must not publish a private message, nor get round a
 * mute or an ignore. */
static void speak(lua_State *lua, const Player *listener, const char *text) {
    const Sim *sim = sim_of(lua);
    Trigger trigger = plugin_of(lua)->trigger;
    const Account *typist = account_by_id(sim, trigger.player);
    bool may_quote = typist && trigger.has_arguments && !trigger.is_timer;
    bool is_withheld =
        trigger.is_private || (may_quote && (mute_find(sim, typist, &(Mute){0}) ||
                                             ignores(sim, listener->account, typist)));
    if (!is_withheld || typist == listener->account) {
        chat_tell_if_room(listener, text);
    }
}

static int say(lua_State *lua) {
    const char *text = plain_text_at(lua, 1, CHAT_TEXT_MAX);
    if (!text) {
        return refuse(lua, text_rule);
    }
    sandbox_enter_host();
    ARRAY_EACH (i, players_online(sim_of(lua))) {
        speak(lua, players_online(sim_of(lua))->items[i], text);
    }
    sandbox_leave_host();
    return succeed(lua);
}

static int tell(lua_State *lua) {
    Player *listener;
    const char *fault = take_player(lua, 1, &listener),
               *text = plain_text_at(lua, 2, CHAT_TEXT_MAX);
    if (fault || !text) {
        return refuse(lua, fault ? fault : text_rule);
    }
    sandbox_enter_host();
    speak(lua, listener, text);
    sandbox_leave_host();
    return succeed(lua);
}

static const ApiFunction functions[] = {
    {"say", say, API_SPEAKS, "text: string", API_DONE, "Tells everyone."},
    {"tell", tell, API_SPEAKS, "player: string; text: string", API_DONE, "Tells one player."},
    {0}};

const ApiPart talk_api = {functions};
