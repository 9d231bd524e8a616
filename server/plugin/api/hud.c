/* The Lua function for the HUD; and the end of all that a plugin shows, when it ends. */
#include "server/plugin/api/arguments.h"
#include "server/plugin/screens/layouts.h"
#include "server/stream/screens.h"

enum { OWN_ELEMENTS_MAX = 16 };

extern const ApiPart hud_api;

static void set_element(Description *description, Player *player, const char *id,
                        const Layout *layout) {
    const Plugin *plugin = plugin_of(description->lua);
    if (layout->panel.size && screens_hud_count(player, plugin, id) == OWN_ELEMENTS_MAX) {
        description_mistake(description, "the limit of %d elements for one player is reached",
                            OWN_ELEMENTS_MAX);
    } else if (!screens_set_hud(player, plugin, id, layout->anchor, buffer_bytes(&layout->panel))) {
        description_refuse(description, "their HUD is full, with %d elements", HUD_PANELS_MAX);
    }
}

static int hud(lua_State *lua) {
    lua_settop(lua, 3);
    Player *player;
    const char *fault = take_viewer(lua, 1, &player), *id = plain_text_at(lua, 2, HUD_ID_MAX);
    Description description = description_begin(lua);
    Layout layout = {0};
    if ((lua_isnil(lua, 3) || read_hud_layout(&description, 3, &layout)) &&
        description_accepts(&description, fault)) {
        if (id) {
            set_element(&description, player, id, &layout);
        } else {
            description_refuse(&description, "an id is one line of up to %d bytes", HUD_ID_MAX);
        }
    }
    layout_free(&layout);
    return description_end(&description);
}

static void forget_all(Plugin *plugin) {
    const PlayerList *online = players_online(plugin->plugins->sim);
    ARRAY_EACH (i, online) {
        screens_forget(online->items[i], plugin);
    }
}

static void forget_if_stopped(Plugin *plugin) {
    bool *has_forgotten = plugin_state(plugin, &hud_api);
    if (!plugin->sandbox && !*has_forgotten) {
        *has_forgotten = true;
        forget_all(plugin);
    }
}

/* It works in the `join` that a reload repeats, which is how a mod puts its HUD back. */
static const ApiFunction functions[] = {
    {"hud", hud, API_READS, "player: string; id: string; element?: hamlet.Element", API_DONE,
     "Sets an element of their HUD, or with nil removes it."},
    {0}};

static const ApiClass classes[] = {
    {"Element", "anchor?: 'top_left'|'top'|'top_right'|'left'|'center'|'right'|'bottom_left'|"
                "'bottom'|'bottom_right'; title?: " API_TEXT "; item?: string; count?: integer; "
                "text?: " API_TEXT "; lines?: (" API_TEXT ")[]; rows?: hamlet.Row[]; "
                "bar?: hamlet.Bar"},
    {"Row", "label?: " API_TEXT "; value?: " API_TEXT},
    {"Bar", "value?: number; max?: number; color?: string; label?: " API_TEXT},
    {0}};

const ApiPart hud_api = {functions, classes, sizeof(bool), .tick = forget_if_stopped,
                         .stop = forget_all};
