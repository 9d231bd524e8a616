/* The commands by which areas get and lose ground, and what that ground must be. */
#include "server/access/border.h"
#include "server/access/spawn.h"
#include "server/command/arguments.h"
#include "server/command/builtin/areas/areas.h"
#include "server/command/builtin/areas/claims.h"
#include "server/game/machines/machines.h"
#include "server/sim/key_values.h"

enum { SPAWN_CLEARANCE = 16 };

static bool is_damaged(const Sim *sim, const char *name) {
    return kv_is_damaged(json_object_get(kv_kind(sim, "area"), name));
}

static bool area_is_within(Area inner, Area outer) {
    return area_holds(outer, inner.min) && area_holds(outer, inner.max);
}

static json_t *check_players_limits(const Call *call, Area ground) {
    const Sim *sim = call->sim;
    if (areas_have_damage(sim)) {
        return reply_error("protected", AREAS_DAMAGED);
    }
    if (areas_overlap(ground, area_around(spawn_column(sim), SPAWN_CLEARANCE))) {
        return reply_error("not_allowed", "the land within %d blocks of the spawn is for everyone",
                           SPAWN_CLEARANCE);
    }
    const ProtectedArea *village = area_overlapping(sim, area_around(spawn_column(sim), 0), NULL);
    if (village && areas_overlap(ground, area_grown(village->ground, PATH_WIDTH))) {
        return reply_error("not_allowed", "leave a path %d blocks wide round the spawn's area, %s",
                           PATH_WIDTH, village->name);
    }
    if (border_area(sim) && !area_is_within(ground, *border_area(sim))) {
        return reply_error("not_allowed", "that reaches beyond the border of the world");
    }
    BlockPos feet = cell_containing(account_feet(call->caller));
    return area_holds(ground, (Column){feet.x, feet.z})
               ? NULL
               : reply_error("too_far", "stand in the area that you claim");
}

static Area typed_ground(const Call *call) {
    Column a = call->values[1].column, b = call->values[2].column;
    return (Area){{MIN_OF(a.x, b.x), MIN_OF(a.z, b.z)}, {MAX_OF(a.x, b.x), MAX_OF(a.z, b.z)}};
}

static json_t *refuse_name(const Sim *sim, const char *name) {
    for (int number = 2; number < 100; number++) {
        char other[BLOCK_WORD_MAX + 1];
        text_print(other, sizeof other, "%.*s%d", BLOCK_WORD_MAX - 2, name, number);
        if (!area_named(sim, other)) {
            return reply_error("taken", "an area on this server is already named %s; try %s", name,
                               other);
        }
    }
    return reply_error("taken", "an area on this server is already named %s", name);
}

/* As claim_judge, with all else that the ground must be. */
static bool judge_ground(Call *call, Area ground, const ProtectedArea *grown, json_t **refusal) {
    const Sim *sim = call->sim;
    bool is_player = call_role(call) < ROLE_MODERATOR;
    int edge_max = is_player ? PLAYERS_AREA_EDGE_MAX : AREA_EDGE_MAX;
    if (MAX_OF(ground.max.x - ground.min.x, ground.max.z - ground.min.z) >= edge_max ||
        (!grown && areas_all(sim)->count >= AREAS_MAX)) {
        *refusal = reply_error("too_large",
                               "a side is at most %d blocks, and a world has at most %d areas",
                               edge_max, AREAS_MAX);
        return true;
    }
    /* First, or `taken` would tell a player of areas that are far away. */
    *refusal = is_player ? check_players_limits(call, ground) : NULL;
    const ProtectedArea *other = area_overlapping(sim, ground, grown);
    if (!*refusal && other) {
        *refusal = reply_error("taken", "the area %s has some of that ground", other->name);
    } else if (!*refusal && !grown && area_named(sim, call->values[0].text)) {
        *refusal = refuse_name(sim, call->values[0].text);
    }
    return *refusal || !is_player || claim_judge(call, ground, grown, refusal);
}

static json_t *run_area_add(Call *call) {
    Sim *sim = call->sim;
    const char *name = call->values[0].text;
    const Account *owner = call->values[3].is_given ? call->values[3].account : call->caller;
    json_t *refusal = call_role(call) >= ROLE_MODERATOR ? NULL
                      : owner == call->caller
                          ? area_check_quota(sim, owner)
                          : reply_error("not_allowed", "only a moderator can claim for another");
    Area ground = typed_ground(call);
    if (refusal || !judge_ground(call, ground, NULL, &refusal) || refusal) {
        return refusal;
    }
    bool was_damaged = is_damaged(sim, name);
    const ProtectedArea *area = areas_add(sim, name, ground, owner ? owner->id : 0);
    was_damaged ? stations_resume_all(sim) : area_wake(sim, ground);
    return area_reply(sim, area);
}

static json_t *run_area_remove(Call *call) {
    text_make_lower(call->values[0].text);
    if (call_role(call) >= ROLE_MODERATOR && is_damaged(call->sim, call->values[0].text)) {
        kv_write(call->sim, "area", call->values[0].text, NULL);
        stations_resume_all(call->sim);
        return reply_ok("{}");
    }
    ProtectedArea *area;
    json_t *refusal = area_find_own(call, &area);
    if (refusal) {
        return refusal;
    }
    Area ground = area->ground;
    areas_remove(call->sim, area);
    area_wake(call->sim, ground);
    return reply_ok("{}");
}

static json_t *run_area_release(Call *call) {
    Sim *sim = call->sim;
    json_t *names = json_array();
    for (size_t i = areas_all(sim)->count; i-- > 0;) {
        ProtectedArea *area = areas_all(sim)->items[i];
        if (area->owner == call->values[0].account->id) {
            reply_append(names, json_string(area->name));
            areas_remove(sim, area);
        }
    }
    stations_resume_all(sim);
    return reply_ok("{s:o}", "released", names);
}

static json_t *run_area_resize(Call *call) {
    ProtectedArea *area;
    json_t *refusal = area_find_own(call, &area);
    if (refusal) {
        return refusal;
    }
    Area before = area->ground, ground = typed_ground(call);
    if (!area_is_within(ground, before) &&
        (!judge_ground(call, ground, area, &refusal) || refusal)) {
        return refusal;
    }
    areas_resize(call->sim, area, ground);
    area_wake(call->sim, before);
    area_wake(call->sim, ground);
    return area_reply(call->sim, area);
}

static json_t *run_area_consent(Call *call) {
    json_t *refusal = call_check_in_game(call);
    if (refusal) {
        return refusal;
    }
    claim_consent(call->sim, account_player(call->caller), call->values[0].account);
    return reply_ok("{s:i}", "minutes", CONSENT_MINUTES);
}

/* clang-format off */
const Command area_ground_commands[] = {
    {"area add", ROLE_PLAYER, COMMAND_SAVES, run_area_add,
     "Protect land, at every height", "area add farm 20 20 60 50",
     {{"AREA", &identifier_argument}, {"X0 Z0", &column_argument}, {"X1 Z1", &column_argument},
      {"OWNER", &player_argument, true}},
     .says = AREA_IN_WORDS("area.")},
    {"area resize", ROLE_PLAYER, COMMAND_SAVES, run_area_resize,
     "Give it new corners", "area resize farm 20 20 70 50",
     {{"AREA", &area_argument}, {"X0 Z0", &column_argument}, {"X1 Z1", &column_argument}},
     .says = AREA_IN_WORDS("area.")},
    {"area remove", ROLE_PLAYER, COMMAND_SAVES, run_area_remove,
     "End its protection", "area remove farm",
     {{"AREA", &area_argument}},
     .says = "{AREA} is no longer protected."},
    {"area release", ROLE_MODERATOR, COMMAND_SAVES, run_area_release,
     "Remove all of a player's areas", "area release ada",
     {{"NAME", &player_argument}},
     .says = "[No longer protected: {released}.|{NAME} has no areas.]"},
    {"area consent", ROLE_PLAYER, COMMAND_ACTS, run_area_consent,
     "Let a player claim land with you or your things on it", "area consent bo",
     {{"NAME", &player_argument}},
     .says = "For {minutes:minute}, {NAME} can claim land with you or your things on it."},
    {0},
};
/* clang-format on */
