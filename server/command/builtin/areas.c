/* The commands for protected areas. */
#include "server/access/areas.h"
#include "server/access/spawn.h"
#include "server/command/arguments.h"
#include "server/game/machines/machines.h"
#include "server/sim/key_values.h"
#include "server/sim/ticking.h"

enum { SPAWN_CLEARANCE = 16 };

static json_t *area_json(const Sim *sim, const ProtectedArea *area) {
    const Account *owner = account_by_id(sim, area->owner);
    json_t *members = json_array();
    ARRAY_EACH (i, &area->members) {
        const Account *member = account_by_id(sim, area->members.items[i]);
        reply_append(members, json_string(member ? member->name : "?"));
    }
    Area at = area->ground;
    return json_pack("{s:s,s:[i,i,i,i],s:s*,s:o}", "name", area->name, "corners", at.min.x,
                     at.min.z, at.max.x, at.max.z, "owner", owner ? owner->name : NULL, "members",
                     members);
}

/* Hoppers that a border stopped look again. */
static void wake_ground(Sim *sim, Area ground) {
    EACH_BETWEEN (ChunkPos, chunk, chunk_of_column(ground.min), chunk_of_column(ground.max)) {
        if (chunk_is_ticking(sim, chunk)) {
            stations_resume(sim, chunk);
        }
    }
}

static bool is_damaged(const Sim *sim, const char *name) {
    return kv_is_damaged(json_object_get(kv_kind(sim, "area"), name));
}

static json_t *check_players_limits(const Call *call, Area ground, const Account *owner) {
    const Sim *sim = call->sim;
    const Account *caller = call->caller;
    int owned = 0;
    ARRAY_EACH (i, areas_all(sim)) {
        owned += areas_all(sim)->items[i]->owner == caller->id;
    }
    if (owner != caller) {
        return reply_error("not_allowed", "only a moderator can give an area to another");
    }
    if (areas_have_damage(sim)) {
        return reply_error("protected", AREAS_DAMAGED);
    }
    if (owned >= sim->settings->areas_per_player) {
        return reply_error("too_many", "a player has at most %d areas",
                           sim->settings->areas_per_player);
    }
    BlockPos feet = cell_containing(account_feet(caller));
    if (areas_overlap(ground, area_around(spawn_column(sim), SPAWN_CLEARANCE))) {
        return reply_error("not_allowed", "the land within %d blocks of the spawn is for everyone",
                           SPAWN_CLEARANCE);
    }
    return area_holds(ground, (Column){feet.x, feet.z})
               ? NULL
               : reply_error("too_far", "stand in the area that you claim");
}

static json_t *run_area_add(Call *call) {
    Sim *sim = call->sim;
    Column a = call->values[1].column, b = call->values[2].column;
    Area ground = {{MIN_OF(a.x, b.x), MIN_OF(a.z, b.z)}, {MAX_OF(a.x, b.x), MAX_OF(a.z, b.z)}};
    bool is_player = call_role(call) < ROLE_MODERATOR;
    int edge_max = is_player ? PLAYERS_AREA_EDGE_MAX : AREA_EDGE_MAX;
    const char *name = call->values[0].text;
    const Account *owner = call->values[3].is_given ? call->values[3].account : call->caller;
    if (MAX_OF(ground.max.x - ground.min.x, ground.max.z - ground.min.z) >= edge_max ||
        areas_all(sim)->count >= AREAS_MAX) {
        return reply_error("too_large",
                           "a side is at most %d blocks, and a world has at most %d areas",
                           edge_max, AREAS_MAX);
    }
    /* First, or `taken` would tell a player of areas that are far away. */
    json_t *refusal = is_player ? check_players_limits(call, ground, owner) : NULL;
    if (refusal) {
        return refusal;
    }
    const ProtectedArea *other =
        area_named(sim, name) ? area_named(sim, name) : area_overlapping(sim, ground);
    if (other) {
        return reply_error("taken", "the area %s has that name, or some of that ground",
                           other->name);
    }
    bool was_damaged = is_damaged(sim, name);
    json_t *added = area_json(sim, areas_add(sim, name, ground, owner ? owner->id : 0));
    was_damaged ? stations_resume_all(sim) : wake_ground(sim, ground);
    return reply_ok("{s:o}", "area", added);
}

/* Returns the refusal, or NULL. */
static json_t *own_area(const Call *call, ProtectedArea **area) {
    *area = area_named(call->sim, call->values[0].text);
    if (!*area) {
        return reply_error("unknown_area", "there is no area named %s", call->values[0].text);
    }
    return call_role(call) >= ROLE_MODERATOR || (*area)->owner == call->caller->id
               ? NULL
               : reply_error("not_allowed", "%s is not yours", (*area)->name);
}

static json_t *run_area_remove(Call *call) {
    text_make_lower(call->values[0].text);
    if (call_role(call) >= ROLE_MODERATOR && is_damaged(call->sim, call->values[0].text)) {
        kv_write(call->sim, "area", call->values[0].text, NULL);
        stations_resume_all(call->sim);
        return reply_ok("{}");
    }
    ProtectedArea *area;
    json_t *refusal = own_area(call, &area);
    if (refusal) {
        return refusal;
    }
    Area ground = area->ground;
    areas_remove(call->sim, area);
    wake_ground(call->sim, ground);
    return reply_ok("{}");
}

static json_t *set_member(Call *call, bool is_member) {
    ProtectedArea *area;
    json_t *refusal = own_area(call, &area);
    if (refusal) {
        return refusal;
    }
    ARRAY_REMOVE(&area->members, call->values[1].account->id);
    if (is_member && area->members.count >= AREA_MEMBERS_MAX) {
        return reply_error("too_many", "an area has at most %d members", AREA_MEMBERS_MAX);
    }
    if (is_member) {
        ARRAY_PUSH(&area->members, call->values[1].account->id);
    }
    areas_store(call->sim, area);
    return reply_ok("{s:o}", "area", area_json(call->sim, area));
}

static json_t *run_area_trust(Call *call) {
    return set_member(call, true);
}

static json_t *run_area_untrust(Call *call) {
    return set_member(call, false);
}

static json_t *run_area_list(Call *call) {
    const Sim *sim = call->sim;
    json_t *list = json_array();
    ARRAY_EACH (i, areas_all(sim)) {
        if (call_role(call) >= ROLE_MODERATOR ||
            areas_all(sim)->items[i]->owner == call->caller->id) {
            reply_append(list, area_json(sim, areas_all(sim)->items[i]));
        }
    }
    return reply_ok("{s:o}", "areas", list);
}

static json_t *run_area_at(Call *call) {
    const Sim *sim = call->sim;
    const ProtectedArea *area = area_overlapping(sim, area_around(call->values[0].column, 0));
    /* Or a player could search the whole world for bases. */
    if (call_role(call) < ROLE_MODERATOR && !(area && area_lets_in(area, call->caller)) &&
        chunk_distance(chunk_of_column(call->values[0].column),
                       chunk_containing(cell_containing(account_feet(call->caller)))) >
            sim->settings->max_view) {
        return reply_error("too_far", "you can ask only about land that you could see");
    }
    if (!area && areas_have_damage(sim)) {
        return reply_error("protected", AREAS_DAMAGED);
    }
    return area ? reply_ok("{s:o}", "area", area_json(sim, area))
                : reply_error("unknown_area", "%d %d is in no area", call->values[0].column.x,
                              call->values[0].column.z);
}

/* clang-format off */
const Command area_commands[] = {
    {"area add", ROLE_PLAYER, COMMAND_SAVES, run_area_add,
     "Protect land, at every height", "area add farm 20 20 60 50",
     {{"AREA", &identifier_argument}, {"X0 Z0", &column_argument}, {"X1 Z1", &column_argument},
      {"OWNER", &player_argument, true}},
     .says = "{area.name} covers {area.corners}, and belongs to [{area.owner}|the server].[ Its "
             "members: {area.members}.]"},
    {"area remove", ROLE_PLAYER, COMMAND_SAVES, run_area_remove,
     "End its protection", "area remove farm",
     {{"AREA", &word_argument}},
     .says = "{AREA} is no longer protected."},
    {"area trust", ROLE_PLAYER, COMMAND_SAVES, run_area_trust,
     "Make a player a member", "area trust farm bo",
     {{"AREA", &word_argument}, {"NAME", &player_argument}},
     .says = "{NAME} is a member of {AREA} now."},
    {"area untrust", ROLE_PLAYER, COMMAND_SAVES, run_area_untrust,
     "End a membership", "area untrust farm bo",
     {{"AREA", &word_argument}, {"NAME", &player_argument}},
     .says = "{NAME} is no longer a member of {AREA}."},
    {"area list", ROLE_PLAYER, COMMAND_LOOKS, run_area_list,
     "List your areas; for a moderator, all", "area list",
     .says = "[{each areas}{name} covers {corners}, and belongs to [{owner}|the server].[ Its "
             "members: {members}.]|There are no areas to list.]"},
    {"area at", ROLE_PLAYER, COMMAND_LOOKS, run_area_at,
     "Show the area that is there", "area at 30 40",
     {{"X Z", &column_argument}},
     .says = "{area.name} covers {area.corners}, and belongs to [{area.owner}|the server].[ Its "
             "members: {area.members}.]"},
    {0},
};
/* clang-format on */
