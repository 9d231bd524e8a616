/* Finding and showing protected areas. */
#include "server/command/builtin/areas/areas.h"

#include "server/command/arguments.h"
#include "server/game/machines/machines.h"
#include "server/sim/ticking.h"

json_t *area_json(const Sim *sim, const ProtectedArea *area) {
    const Account *owner = account_by_id(sim, area->owner);
    json_t *members = json_array();
    ARRAY_EACH (i, &area->members) {
        const Account *member = account_by_id(sim, area->members.items[i]);
        reply_append(members, json_string(member ? member->name : "?"));
    }
    json_t *visitors = json_array();
    for (Right right = 0; right < RIGHT_BUILD; right++) {
        if (area_allows(area, NULL, right)) {
            reply_append(visitors, json_string(right_names[right]));
        }
    }
    Area at = area->ground;
    return json_pack("{s:s,s:[i,i,i,i],s:s*,s:o,s:b,s:o}", "name", area->name, "corners", at.min.x,
                     at.min.z, at.max.x, at.max.z, "owner", owner ? owner->name : NULL, "members",
                     members, "trusts_everyone", area_allows(area, NULL, RIGHT_BUILD), "visitors",
                     visitors);
}

json_t *area_reply(const Sim *sim, const ProtectedArea *area) {
    return reply_ok("{s:o}", "area", area_json(sim, area));
}

void area_wake(Sim *sim, Area ground) {
    EACH_BETWEEN (ChunkPos, chunk, chunk_of_column(ground.min), chunk_of_column(ground.max)) {
        if (chunk_is_ticking(sim, chunk)) {
            stations_resume(sim, chunk);
        }
    }
}

json_t *area_check_quota(const Sim *sim, const Account *owner) {
    int owned = 0;
    ARRAY_EACH (i, areas_all(sim)) {
        owned += areas_all(sim)->items[i]->owner == owner->id;
    }
    return owned < sim->settings->areas_per_player
               ? NULL
               : reply_error("too_many", "a player has at most %d areas",
                             sim->settings->areas_per_player);
}

json_t *area_find_own(const Call *call, ProtectedArea **area) {
    *area = area_named(call->sim, call->values[0].text);
    if (!*area) {
        return reply_error("unknown_area", "there is no area named %s", call->values[0].text);
    }
    return call_role(call) >= ROLE_MODERATOR || (*area)->owner == call->caller->id
               ? NULL
               : reply_error("not_allowed", "%s is not yours", (*area)->name);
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
    const ProtectedArea *area = area_overlapping(sim, area_around(call->values[0].column, 0), NULL);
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
    return area ? area_reply(sim, area)
                : reply_error("unknown_area", "%d %d is in no area", call->values[0].column.x,
                              call->values[0].column.z);
}

/* clang-format off */
const Command area_commands[] = {
    {"area list", ROLE_PLAYER, COMMAND_LOOKS, run_area_list,
     "List your areas; for a moderator, all", "area list",
     .says = "[{each areas}" AREA_IN_WORDS("") "|There are no areas to list.]"},
    {"area at", ROLE_PLAYER, COMMAND_LOOKS, run_area_at,
     "Show the area that is there", "area at 30 40",
     {{"X Z", &column_argument}},
     .says = AREA_IN_WORDS("area.")},
    {0},
};
/* clang-format on */
