/* The Lua functions for forms and menus, and the calls that bring their answers. */
#include "server/plugin/api/arguments.h"
#include "server/plugin/callbacks.h"
#include "server/plugin/screens/layouts.h"
#include "server/plugin/values.h"
#include "server/sim/commits.h"
#include "server/stream/screens.h"

typedef struct {
    ShownForm shown;
    Plugin *plugin;
    Callback callback;
    json_t *names; /* as its layout had them */
} ModForm;

static ModForm *mod_form(ShownForm *shown) {
    return LIST_OWNER(shown, ModForm, shown);
}

static void free_form(ModForm *form) {
    buffer_free(&form->shown.panel);
    json_decref(form->names);
    free(form);
}

static json_t *bare_answer(const ShownForm *shown, const Player *player) {
    return memory_checked(json_pack("{s:s,s:I}", "player", player->account->name,
                                    shown->columns ? "menu" : "form", (json_int_t)shown->opening));
}

static void hear_close(ShownForm *shown, const Player *player, const char *cause) {
    ModForm *form = mod_form(shown);
    json_t *answer = bare_answer(shown, player);
    reply_put(answer, "closed", json_string(cause));
    callback_answer(form->plugin, form->callback, memory_checked(json_pack("[o]", answer)));
    free_form(form);
}

/* It is the player's call, as a command of theirs is, whoever had the form shown. What was secret
 * then still is. */
static Trigger trigger_of(const ModForm *form, const Player *player) {
    Trigger trigger = form->callback.trigger;
    trigger.player = player->account->id;
    trigger.is_timer = false;
    return trigger;
}

static bool has_time(ShownForm *shown, const Player *player, Verdict *refusal) {
    const ModForm *form = mod_form(shown);
    return plugin_has_time(form->plugin, trigger_of(form, player)) ||
           REFUSE(refusal, "plugin_busy", "the plugin %s is busy; try again in a moment",
                  form->plugin->name);
}

/* Returns whether anything was typed. */
static bool add_values(const ModForm *form, const FormAnswer *given, json_t *answer) {
    json_t *values = json_object();
    bool has_typed = false;
    reply_put(answer, "values", values);
    reply_put(answer, "button", json_incref(json_array_get(form->names, (size_t)given->widget)));
    for (int i = 0; i < given->panel->count; i++) {
        const Widget *widget = &given->panel->widgets[i];
        const FormValue *value = &given->values[i];
        if (widget->kind == WIDGET_INPUT || widget_has_number(widget)) {
            reply_put(values, json_string_value(json_array_get(form->names, (size_t)i)),
                      widget->kind == WIDGET_INPUT ? json_string(value->text)
                      : widget->kind == WIDGET_TOGGLE
                          ? json_boolean(value->number)
                          : json_integer(value->number + (widget->kind == WIDGET_CHOICE)));
            has_typed |= value->text[0] != '\0';
        }
    }
    return has_typed;
}

static void add_click(const ModForm *form, const FormAnswer *given, json_t *answer) {
    memory_check_status(
        json_object_update(answer, json_array_get(form->names, (size_t)given->widget)));
    reply_put(answer, "secondary", json_boolean(given->click & CLICK_SECONDARY));
    reply_put(answer, "shift", json_boolean(given->click & CLICK_SHIFTED));
}

typedef struct {
    int function;
    json_t *answer;
} AnswerCall;

static int deliver(lua_State *lua) {
    const AnswerCall *call = lua_touserdata(lua, 1);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, call->function);
    value_push(lua, json_incref(call->answer));
    sandbox_call(lua, 1, 0);
    return 0;
}

/* At once, so that what it changes in a menu holds for the very next click. */
static Verdict hear_answer(ShownForm *shown, Player *player, const FormAnswer *given) {
    ModForm *form = mod_form(shown);
    Plugin *plugin = form->plugin;
    Trigger trigger = trigger_of(form, player);
    AnswerCall call = {form->callback.function, bare_answer(shown, player)};
    if (shown->columns) {
        add_click(form, given, call.answer);
    } else {
        trigger.has_arguments |= add_values(form, given, call.answer);
    }
    if (!shown->stays_open) {
        callback_drop(plugin, form->callback);
        free_form(form);
    }
    Error unused; /* it is logged */
    bool has_run = !call.function || plugin_run(plugin, trigger, deliver, &call, &unused);
    json_decref(call.answer);
    if (!has_run) {
        return verdict_refusal("plugin_failed", "the plugin %s failed: the log says where",
                               plugin->name);
    }
    return commit_failure(plugin->plugins->sim) ? verdict_ok() : verdict_changed();
}

/* Leaves the layout with the old contents. */
static void swap_contents(ModForm *form, Layout *layout) {
    Layout old = {form->shown.panel, form->names};
    form->shown.panel = layout->panel;
    form->shown.columns = layout->columns;
    form->shown.stays_open = layout->stays_open;
    form->names = layout->names;
    *layout = old;
}

/* Gives the form's id in place of true. */
static int show(lua_State *lua, ReadLayout *read) {
    lua_settop(lua, 3);
    Plugin *plugin = plugin_of(lua);
    Player *player;
    const char *fault = take_viewer(lua, 1, &player);
    luaL_checkstack(lua, DESCRIPTION_STACK, NULL); /* so that nothing is raised after the next */
    Callback callback = callback_keep(lua, 3);
    Description description = description_begin(lua);
    Layout layout = {0};
    int64_t id = 0;
    if (read(&description, 2, &layout) && description_accepts(&description, fault)) {
        ModForm *form = NEW(ModForm);
        *form =
            (ModForm){{plugin, .is_ready = has_time, .answered = hear_answer, .closed = hear_close},
                      plugin,
                      callback};
        swap_contents(form, &layout);
        screens_open_form(player, &form->shown);
        id = form->shown.opening;
    } else {
        callback_drop(plugin, callback);
    }
    layout_free(&layout);
    int results = description_end(&description);
    if (id) {
        lua_pushinteger(lua, id);
    }
    return results;
}

static int show_form(lua_State *lua) {
    return show(lua, read_form_layout);
}

static int show_menu(lua_State *lua) {
    return show(lua, read_menu_layout);
}

/* NULL unless it is open, and the plugin's own. With the id 0 it may be any. */
static ModForm *own_form(lua_State *lua, const Player *player, lua_Integer id) {
    ShownForm *shown = screens_form(player);
    return shown && shown->owner == plugin_of(lua) && (!id || shown->opening == id)
               ? mod_form(shown)
               : NULL;
}

static void update(Player *player, ModForm *form, Layout *layout) {
    bool is_same = bytes_same(buffer_bytes(&form->shown.panel), buffer_bytes(&layout->panel)) &&
                   form->shown.columns == layout->columns && json_equal(form->names, layout->names);
    swap_contents(form, layout);
    if (!is_same) {
        screens_renew_form(player);
    }
}

static int update_menu(lua_State *lua) {
    lua_settop(lua, 3);
    Player *player;
    const char *fault = take_viewer(lua, 1, &player);
    lua_Integer id = luaL_checkinteger(lua, 2);
    Description description = description_begin(lua);
    ModForm *form = fault || !id ? NULL : own_form(lua, player, id);
    Layout layout = {0};
    if (read_menu_layout(&description, 3, &layout) && description_accepts(&description, fault)) {
        if (form && form->shown.columns) {
            update(player, form, &layout);
        } else {
            description_refuse(&description, "that menu is no longer open");
        }
    }
    layout_free(&layout);
    return description_end(&description);
}

static int close_form(lua_State *lua) {
    Player *player;
    const char *fault = take_player(lua, 1, &player);
    lua_Integer id = luaL_optinteger(lua, 2, 0);
    if (fault || !own_form(lua, player, id)) {
        return refuse(lua, fault ? fault : "they have no such form of this mod's open");
    }
    sandbox_enter_host();
    screens_close_form(player, "mod");
    sandbox_leave_host();
    return succeed(lua);
}

static const ApiFunction functions[] = {
    {"show_form", show_form, API_ACTS,
     "player: string; form: hamlet.Form; callback?: fun(answer: hamlet.FormAnswer)",
     "integer?; string?", "Shows a form, and returns its id."},
    {"show_menu", show_menu, API_ACTS,
     "player: string; menu: hamlet.Menu; callback?: fun(answer: hamlet.MenuAnswer)",
     "integer?; string?", "Shows a grid of items, and returns its id."},
    {"update_menu", update_menu, API_ACTS, "player: string; id: integer; menu: hamlet.Menu",
     API_DONE, "Replaces the contents of a menu that is still open."},
    {"close_form", close_form, API_ACTS, "player: string; id?: integer", API_DONE,
     "Closes this mod's form or menu."},
    {0}};

#define API_CLOSED "closed?: 'player'|'mod'|'replaced'|'death'|'leave'"

static const ApiClass classes[] = {
    {"Form",
     "title?: " API_TEXT "; fields?: (string|hamlet.Field)[]; buttons?: (string|hamlet.Button)[]"},
    {"Field", "type: 'label'|'text'|'number'|'toggle'|'choice'|'item'; id?: string; "
              "label?: " API_TEXT "; text?: " API_TEXT "; value?: string|integer|boolean; "
              "max_length?: integer; hidden?: boolean; min?: integer; max?: integer; "
              "choices?: (" API_TEXT ")[]; item?: string; count?: integer"},
    {"Button", "label: " API_TEXT "; id?: string|integer; disabled?: boolean"},
    {"FormAnswer", "player: string; form: integer; " API_CLOSED
                   "; button?: string|integer; values?: table<string, any>"},
    {"Menu",
     "title?: " API_TEXT "; columns?: integer; stay_open?: boolean; entries?: hamlet.Entry[]"},
    {"Entry", "item: string; count?: integer; name?: " API_TEXT "; lines?: (" API_TEXT
              ")[]; id?: string|integer; slot?: integer; disabled?: boolean"},
    {"MenuAnswer", "player: string; menu: integer; " API_CLOSED
                   "; entry?: integer; id?: string|integer; slot?: integer; item?: string; "
                   "count?: integer; secondary?: boolean; shift?: boolean"},
    {0}};

const ApiPart form_api = {functions, classes};
