/* hamlet.behaviour: creatures' behaviours in Lua, which answer their questions with orders. */
#include "server/game/ai/orders.h"
#include "server/plugin/api/world/entities.h"
#include "server/plugin/values.h"

enum { DEFINED_MAX = 64, WAIT_SECONDS_MAX = 3600, USUAL_DAMAGE = 2, ORDER_SIZE_MAX = 65536 };

typedef struct {
    char name[BLOCK_WORD_MAX + 1];
    int function;
} Defined;

typedef struct {
    ARRAY(Defined) all;
    size_t turn;
} Behaviours;

extern const ApiPart behaviour_api;

static Behaviours *behaviours_in(const Plugin *plugin) {
    return plugin_state(plugin, &behaviour_api);
}

static bool defines(const Plugin *plugin, const char *name) {
    ARRAY_EACH (i, &behaviours_in(plugin)->all) {
        if (strcmp(behaviours_in(plugin)->all.items[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

static bool is_defined(const void *context, const char *name) {
    const Plugins *plugins = context;
    ARRAY_EACH (i, &plugins->all) {
        if (defines(plugins->all.items[i], name)) {
            return true;
        }
    }
    return false;
}

/* A backup holds the content in force with the Lua in force, and has to start. */
static bool accepts_reload(const Plugins *plugins, Error *error) {
    return orders_check(plugins->sim, is_defined, plugins, error) ||
           FAIL(error, "a behaviour that is in use can go only with a restart: %s", error->message);
}

static int define(lua_State *lua) {
    Plugin *plugin = plugin_of(lua);
    Behaviours *own = behaviours_in(plugin);
    char name[CHAT_TEXT_MAX + 1];
    text_print(name, sizeof name, "%s", name_at(lua, 1));
    text_make_lower(name);
    luaL_argcheck(lua, block_word_is_valid(name), 1, "a name is 1 to 31 letters, digits or _");
    if (text_to_choice(name, behaviour_names, &(int){0}, &(Error){{0}})) {
        return luaL_error(lua, "%s is a stock behaviour", name);
    }
    const PluginList *all = &plugin->plugins->all;
    for (size_t i = 0; i <= all->count; i++) {
        const Plugin *other = i < all->count ? all->items[i] : plugin;
        if (defines(other, name)) {
            return luaL_error(lua, "the behaviour %s is already defined, by %s", name, other->name);
        }
    }
    Defined added = {.function = keep_function(lua, 2, own->all.count, DEFINED_MAX, "behaviours")};
    sandbox_enter_host();
    text_print(added.name, sizeof added.name, "%s", name);
    ARRAY_PUSH(&own->all, added);
    orders_serve(sim_of(lua), name, true);
    sandbox_leave_host();
    return 0;
}

/* As a list, or with the keys x, y and z. */
static bool read_goal(const json_t *place, Vector *goal, Complaint *complaint) {
    for (int axis = 0; axis < 3; axis++) {
        const json_t *member = json_is_array(place)
                                   ? json_array_get(place, (size_t)axis)
                                   : json_object_get(place, (char[]){(char)('x' + axis), '\0'});
        if (!json_is_number(member)) {
            return MISTAKE(complaint, "walk_to is a table of x, y and z");
        }
        double low = axis == AXIS_Y ? 0 : -WORLD_EDGE;
        double high = (axis == AXIS_Y ? CHUNK_HEIGHT : WORLD_EDGE) - 1;
        goal->axis[axis] = (int64_t)(CLAMP(json_number_value(member), low, high) * UNIT);
    }
    return true;
}

/* One who is unknown is lost at once. */
static bool read_target(const Sim *sim, const json_t *who, uint32_t *id, Complaint *complaint) {
    const Account *account =
        json_is_string(who) ? account_by_name(sim, json_string_value(who)) : NULL;
    *id = account ? account->id : (uint32_t)CLAMP(json_integer_value(who), 0, UINT32_MAX);
    return json_is_string(who) || json_is_integer(who) ||
           MISTAKE(complaint, "a target is a player's name, or an entity's id");
}

static bool read_order(const Sim *sim, json_t *answer, Order *order, Complaint *complaint) {
    static const struct {
        const char *key;
        OrderKind kind;
    } deeds[] = {{"walk_to", ORDER_WALK},
                 {"follow", ORDER_FOLLOW},
                 {"attack", ORDER_ATTACK},
                 {"face", ORDER_WAIT}};
    double seconds = 1;
    int64_t damage = USUAL_DAMAGE;
    if (!json_is_false(answer) &&
        !(table_has_only(answer, "walk_to follow attack face wait run damage", "an answer",
                         complaint) &&
          table_number(answer, "wait", 0, WAIT_SECONDS_MAX, &seconds, complaint) &&
          table_integer(answer, "damage", 1, 100, &damage, complaint))) {
        return false;
    }
    *order = (Order){.damage = (int)damage,
                     .runs = json_is_true(json_object_get(answer, "run")),
                     .ticks = (int)ceil(seconds * TICKS_PER_SECOND)};
    for (size_t i = 0; i < COUNT_OF(deeds); i++) {
        const json_t *value = json_object_get(answer, deeds[i].key);
        if (value && order->kind != ORDER_NONE) {
            return MISTAKE(complaint, "an answer has only one of walk_to, follow, attack and face");
        }
        order->kind = value ? deeds[i].kind : order->kind;
        if (value &&
            !(order->kind == ORDER_WALK ? read_goal(value, &order->goal, complaint)
                                        : read_target(sim, value, &order->target, complaint))) {
            return false;
        }
    }
    if (order->kind == ORDER_NONE && json_object_get(answer, "wait")) {
        order->kind = ORDER_WAIT;
    }
    return true;
}

typedef struct {
    int function;
    Question question;
    Order order;
} Thought;

static int think(lua_State *lua) {
    static const char *const outcomes[] = {NULL, "arrived", "blocked", "lost"};
    Thought *thought = lua_touserdata(lua, 1);
    const Sim *sim = sim_of(lua);
    const char *outcome = outcomes[thought->question.outcome];
    const Creature *creature = creature_by_id(sim, thought->question.creature);
    if (!creature) { /* a finalizer has removed it */
        return 0;
    }
    json_t *settings = creature->kind->added.items[thought->question.index].settings;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, thought->function);
    sandbox_enter_host();
    json_t *described = entity_json(plugin_of(lua), &creature->entity);
    reply_put(described, "outcome", outcome ? json_string(outcome) : json_null());
    value_hand_over(lua, described);
    value_push(lua, json_incref(settings));
    sandbox_call(lua, 2, 1);

    Complaint complaint = {0};
    Order order;
    sandbox_enter_host();
    json_t *answer = table_at(lua, -1, ORDER_SIZE_MAX, &complaint);
    bool is_sound = answer && read_order(sim, answer, &order, &complaint);
    json_decref(answer);
    sandbox_leave_host();
    if (!is_sound) {
        return luaL_error(lua, "%s", complaint.refusal.text);
    }
    thought->order = order;
    return 0;
}

/* False if there was none, or no time for it. A call that fails lets the next behaviour act. */
static bool answer_one(Plugin *plugin, Defined behaviour) {
    Sim *sim = plugin->plugins->sim;
    Trigger trigger = {NO_PLAYER, behaviour.function, .is_timer = true};
    Thought thought = {behaviour.function, .order = {.ticks = TICKS_PER_SECOND}};
    if (!plugin_has_time(plugin, trigger) ||
        !orders_next_question(sim, behaviour.name, &thought.question)) {
        return false;
    }
    Error unused; /* it is logged */
    plugin_run(plugin, trigger, think, &thought, &unused);
    orders_answer(sim, thought.question, thought.order);
    return true;
}

static void stop(Plugin *plugin) {
    Behaviours *own = behaviours_in(plugin);
    ARRAY_EACH (i, &own->all) {
        orders_serve(plugin->plugins->sim, own->all.items[i].name, false);
    }
    ARRAY_FREE(&own->all);
}

/* Its behaviours take turns. They leave half of the tick's work to timers and callbacks. */
static void answer_questions(Plugin *plugin) {
    Behaviours *own = behaviours_in(plugin);
    if (!plugin->sandbox) {
        stop(plugin);
    }
    for (size_t idle = 0;
         idle < own->all.count && plugin->plugins->work_left_us > SHARE_PER_TICK_US;) {
        idle = answer_one(plugin, own->all.items[own->turn++ % own->all.count]) ? 0 : idle + 1;
    }
}

static const ApiFunction functions[] = {
    {"behaviour", define, API_READS,
     "name: string; think: fun(creature: hamlet.Entity, settings: table): hamlet.Order?", "",
     "Defines a behaviour that creatures' files may list."},
    {0}};

static const ApiClass classes[] = {
    {"Order", "walk_to?: number[]|hamlet.Place; follow?: string|integer; attack?: string|integer; "
              "face?: string|integer; wait?: number; run?: boolean; damage?: integer"},
    {0}};

const ApiPart behaviour_api = {functions,        classes,      sizeof(Behaviours),
                               answer_questions, .stop = stop, .accepts_reload = accepts_reload};
