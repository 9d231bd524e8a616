/* The commands for players' homes, which are kept in the key-value store under the player's name.
 */
#include "server/access/border.h"
#include "server/command/arguments.h"
#include "server/command/builtin/trips.h"
#include "server/command/choices.h"
#include "server/game/players/arrival.h"
#include "server/game/players/movement.h"
#include "server/sim/key_values.h"

#define FIRST_HOME "home"

/* {name: "X Y Z"}, which the caller frees. Until a player sets one, it is what a plugin named homes
 * stored for them, as in worlds of 0.1.0. */
static json_t *homes_of(const Call *call) {
    const char *name = call->caller->name;
    json_t *row = json_object_get(kv_kind(call->sim, "homes"), name);
    json_t *places = json_object_get(row, "places");
    json_t *older = row ? NULL : json_object_get(kv_kind(call->sim, "plugin homes"), name);
    return memory_checked(json_is_object(places)
                              ? json_copy(places)
                              : json_pack("{s:O*}", FIRST_HOME, json_object_get(older, "value")));
}

static json_t *store(Call *call, json_t *homes, const char *changed) {
    kv_set(call->sim, "homes", call->caller->name,
           memory_checked(json_pack("{s:O}", "places", homes)));
    return reply_ok("{s:s}", "home", changed);
}

static bool read_place(const json_t *place, Vector *feet) {
    char text[100], *rest = text;
    text_print(text, sizeof text, "%s", json_is_string(place) ? json_string_value(place) : "");
    for (Axis axis = AXIS_X; axis <= AXIS_Z; axis++) {
        const char *word = text_next_word(&rest);
        Error unused;
        if (!word || !text_to_fixed(word, UNIT, WORLD_EDGE, &feet->axis[axis], &unused)) {
            return false;
        }
    }
    feet->axis[AXIS_Y] = CLAMP(feet->axis[AXIS_Y], 0, (int64_t)FEET_HEIGHT_MAX * UNIT);
    return true;
}

static const char *name_given(const Call *call) {
    return call->values[0].is_given ? call->values[0].text : FIRST_HOME;
}

static json_t *no_such_home(const char *name) {
    return reply_error("no_home",
                       "you have no home named %s; sethome makes one, and homes lists them", name);
}

static json_t *set_home(Call *call, json_t *homes) {
    const Sim *sim = call->sim;
    const char *name = name_given(call);
    Vector feet = landing_expected_feet(sim, call->caller);
    if (!json_object_get(homes, name) &&
        json_object_size(homes) >= (size_t)sim->settings->homes_per_player) {
        return reply_error("too_many", "a player has at most %d homes; delhome removes one",
                           sim->settings->homes_per_player);
    }
    if (!border_holds(sim, cell_containing(feet))) {
        return reply_error("protected", "you cannot make your home beyond the border of the world");
    }
    if (!arrival_is_welcome(sim, call->caller, NULL, feet)) {
        return reply_error("protected", "you cannot make your home in another's area");
    }
    reply_put(homes, name,
              json_sprintf("%.4f %.4f %.4f", (double)feet.axis[AXIS_X] / UNIT,
                           (double)feet.axis[AXIS_Y] / UNIT, (double)feet.axis[AXIS_Z] / UNIT));
    return store(call, homes, name);
}

static json_t *delete_home(Call *call, json_t *homes) {
    const char *name = name_given(call);
    return json_object_del(homes, name) == 0 ? store(call, homes, name) : no_such_home(name);
}

static json_t *go_home(Call *call, json_t *homes) {
    const char *name = !call->values[0].is_given && json_object_size(homes) == 1
                           ? json_object_iter_key(json_object_iter(homes))
                           : name_given(call);
    Vector feet;
    if (!read_place(json_object_get(homes, name), &feet)) {
        return no_such_home(name);
    }
    if (!call->land.is_held) {
        return trip_begin(call, call->caller, NULL, feet);
    }
    json_t *refusal = trip_finish(call, call->caller, NULL, feet);
    return refusal ? refusal : reply_ok("{s:s}", "home", name);
}

static json_t *list_homes(Call *call, json_t *homes) {
    return reply_ok("{s:o,s:i}", "homes", reply_keys(homes), "most",
                    call->sim->settings->homes_per_player);
}

static json_t *with_homes(Call *call, json_t *(*run)(Call *call, json_t *homes)) {
    json_t *refusal = call->sim->settings->homes_per_player
                          ? call_check_in_game(call)
                          : reply_error("turned_off", "this server has no homes");
    if (refusal) {
        return refusal;
    }
    json_t *homes = homes_of(call), *reply = run(call, homes);
    json_decref(homes);
    return reply;
}

static json_t *run_sethome(Call *call) {
    return with_homes(call, set_home);
}

static json_t *run_home(Call *call) {
    return with_homes(call, go_home);
}

static json_t *run_delhome(Call *call) {
    return with_homes(call, delete_home);
}

static json_t *run_homes(Call *call) {
    return with_homes(call, list_homes);
}

static bool parse_home(Parser *parser, Value *value) {
    return identifier_argument.parse(parser, value);
}

static void offer_homes(Choices *choices, const Call *call) {
    json_t *homes = homes_of(call), *place;
    const char *name;
    json_object_foreach(homes, name, place) {
        choices_offer(choices, name, strlen(name));
    }
    json_decref(homes);
}

static const ArgumentType home_argument = {parse_home, .offer_own = offer_homes};

/* clang-format off */
const Command home_commands[] = {
    {"sethome", ROLE_PLAYER, COMMAND_SAVES, run_sethome,
     "Make a home where you stand", "sethome mine",
     {{"HOME", &home_argument, true}},
     .says = "This is your home now. Come back with /home[ {HOME}]."},
    {"home", ROLE_PLAYER, COMMAND_SAVES, run_home,
     "Go to a home of yours", "home mine",
     {{"HOME", &home_argument, true}},
     .says = "Welcome home."},
    {"homes", ROLE_PLAYER, COMMAND_LOOKS, run_homes,
     "List your homes", "homes",
     .says = "[Your homes: {homes}|You have no home yet]. You may have {most}."},
    {"delhome", ROLE_PLAYER, COMMAND_SAVES, run_delhome,
     "Give up a home", "delhome mine",
     {{"HOME", &home_argument, true}},
     .says = "You have given up your home[ {HOME}]."},
    {0},
};
/* clang-format on */
