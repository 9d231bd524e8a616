/* Every feature, block behaviour, list of commands and part of the Lua API. A new one is a file,
 * and a row here. */
#include "server/app/app.h"

/* clang-format off */

/* NAME_feature. Hooks are called in this order, and a feature starts after those that it asks. */
#define FEATURES(ROW) \
    ROW(events) \
    ROW(behaviours) \
    ROW(entities) \
    ROW(key_values) \
    ROW(lifting) /* before accounts, so that a commit has the new place too */ \
    ROW(accounts) \
    ROW(bans) \
    ROW(areas) \
    ROW(damaged_rows) /* once the three above know which of their rows are */ \
    ROW(border) \
    ROW(spawn) \
    ROW(open_land) \
    ROW(tickets) \
    ROW(daytime) \
    ROW(players) \
    ROW(regions) \
    ROW(crossings) /* once the players have moved, and before they pick anything up */ \
    ROW(spectators) \
    ROW(difficulty) \
    ROW(stuck) \
    ROW(pickup) \
    ROW(ticking) \
    ROW(timers) \
    ROW(random_ticks) \
    ROW(mod_timers) \
    ROW(ground) \
    ROW(containers) \
    ROW(waking) \
    ROW(stations) \
    ROW(falling) \
    ROW(creatures) \
    ROW(herds) \
    ROW(settlements) \
    ROW(homes) \
    ROW(paths) \
    ROW(doors) \
    ROW(monsters) \
    ROW(orders) \
    ROW(stirring) /* just before they step, which ends what it remembers */ \
    ROW(thinking) \
    ROW(blows) \
    ROW(arrows) \
    ROW(graves) \
    ROW(void_falls) \
    ROW(vitals) /* after all that hurts, so that a death comes in the same tick */ \
    ROW(history) /* before the next two, to see what they are about to remove */ \
    ROW(block_data) \
    ROW(mod_records) \
    ROW(machines) \
    ROW(inventory) \
    ROW(item_data) \
    ROW(history_shares) \
    ROW(history_expiry) \
    ROW(visits) \
    ROW(rollback) \
    ROW(far) \
    ROW(commits)

/* NAME_behaviour. */
#define BEHAVIOURS(ROW) \
    ROW(halves) \
    ROW(opening) \
    ROW(support) \
    ROW(joining) \
    ROW(falling) \
    ROW(soil) \
    ROW(watering) \
    ROW(crop) \
    ROW(stem) \
    ROW(sapling) \
    ROW(trunk) \
    ROW(decay) \
    ROW(hedge) \
    ROW(spreading) \
    ROW(bed) \
    ROW(grave) \
    ROW(liquid)

/* NAME_commands, in the order of help. */
#define COMMANDS(ROW) \
    ROW(status) \
    ROW(people) \
    ROW(permission) \
    ROW(talk) \
    ROW(home) \
    ROW(teleport_request) \
    ROW(area_ground) \
    ROW(area_offer) \
    ROW(area_right) \
    ROW(area) \
    ROW(leaving) \
    ROW(map) \
    ROW(border) \
    ROW(history) \
    ROW(rollback) \
    ROW(regenerate) \
    ROW(block) \
    ROW(sign) \
    ROW(player) \
    ROW(confiscate) \
    ROW(vitals) \
    ROW(creature) \
    ROW(world) \
    ROW(hurry) \
    ROW(locate) \
    ROW(structure) \
    ROW(damage) \
    ROW(operating) \
    ROW(help)

/* NAME_api. */
#define LUA_API(ROW) \
    ROW(event) \
    ROW(region) \
    ROW(block_record) \
    ROW(hook) \
    ROW(block) \
    ROW(hold) \
    ROW(volume) \
    ROW(bulk) \
    ROW(definition) \
    ROW(player) \
    ROW(inventory) \
    ROW(slot) \
    ROW(protection) \
    ROW(entity) \
    ROW(creature) \
    ROW(harm) \
    ROW(behaviour) \
    ROW(talk) \
    ROW(language) \
    ROW(form) \
    ROW(hud) \
    ROW(effect) \
    ROW(store) \
    ROW(run) \
    ROW(export) \
    ROW(permission) \
    ROW(http) \
    ROW(json) \
    ROW(mod) \
    ROW(log)

/* clang-format on */

#define DECLARE_FEATURE(name) extern const Feature name##_feature;
#define DECLARE_BEHAVIOUR(name) extern const Behaviour name##_behaviour;
#define DECLARE_COMMANDS(name) extern const Command name##_commands[];
#define DECLARE_API(name) extern const ApiPart name##_api;
FEATURES(DECLARE_FEATURE)
BEHAVIOURS(DECLARE_BEHAVIOUR)
COMMANDS(DECLARE_COMMANDS)
LUA_API(DECLARE_API)

#define LIST_FEATURE(name) &name##_feature,
#define LIST_BEHAVIOUR(name) &name##_behaviour,
#define LIST_COMMANDS(name) name##_commands,
#define LIST_API(name) &name##_api,
const Game stock_game = {(const Feature *const[]){FEATURES(LIST_FEATURE) NULL},
                         (const Behaviour *const[]){BEHAVIOURS(LIST_BEHAVIOUR) NULL}};
const Command *const built_in_commands[] = {COMMANDS(LIST_COMMANDS) NULL};
const ApiPart *const lua_api[] = {LUA_API(LIST_API) NULL};
