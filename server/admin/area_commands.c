#include "server/admin/area_commands.h"

#include "server/game/areas.h"
#include "server/game/stations.h"
#include "server/game/ticking.h"

enum { SPAWN_CLEARANCE = 16 };

static json_t *area_json(const Game *game, const ProtectedArea *area) {
    const Account *owner = roster_by_id(&game->roster, area->owner);
    json_t *members = json_array();
    ARRAY_EACH (i, &area->members) {
        const Account *member = roster_by_id(&game->roster, area->members.items[i]);
        reply_append(members, json_string(member ? member->row.name : "?"));
    }
    Area at = area->ground;
    return json_pack("{s:s,s:[i,i,i,i],s:s*,s:o}", "name", area->name, "corners", at.min.x,
                     at.min.z, at.max.x, at.max.z, "owner", owner ? owner->row.name : NULL,
                     "members", members);
}

/* Hoppers that a border stopped look again. */
static void wake_ground(Game *game, Area ground) {
    EACH_BETWEEN (ChunkPos, chunk, chunk_of_column(ground.min), chunk_of_column(ground.max)) {
        if (ticking_chunk(game, chunk)) {
            stations_resume(game, chunk);
        }
    }
}

static bool is_damaged(const Game *game, const char *name) {
    return rule_is_damaged(json_object_get(rules_of_kind(game, "area"), name));
}

static json_t *check_players_limits(const Call *call, Area ground) {
    const Game *game = call->admin->game;
    const Account *caller = call->caller;
    int owned = 0;
    ARRAY_EACH (i, &game->areas) {
        owned += game->areas.items[i]->owner == caller->row.id;
    }
    if (call->account && call->account != caller) {
        return reply_error("not_allowed", "only a moderator can give an area to another");
    }
    if (areas_have_damage(game)) {
        return reply_error("protected", AREAS_DAMAGED);
    }
    if (owned >= game->settings->areas_per_player) {
        return reply_error("too_many", "a player has at most %d areas",
                           game->settings->areas_per_player);
    }
    BlockPos feet = cell_containing(account_feet(caller));
    if (areas_overlap(ground, area_around(game_spawn(game), SPAWN_CLEARANCE))) {
        return reply_error("not_allowed", "the land within %d blocks of the spawn is for everyone",
                           SPAWN_CLEARANCE);
    }
    return area_holds(ground, (Column){feet.x, feet.z})
               ? NULL
               : reply_error("too_far", "stand in the area that you claim");
}

json_t *run_area_add(Call *call) {
    Game *game = call->admin->game;
    Column a = call->column, b = call->other_column;
    Area ground = {{MIN_OF(a.x, b.x), MIN_OF(a.z, b.z)}, {MAX_OF(a.x, b.x), MAX_OF(a.z, b.z)}};
    bool is_player = call_role(call) < ROLE_MODERATOR;
    int edge_max = is_player ? PLAYERS_AREA_EDGE_MAX : AREA_EDGE_MAX;
    char *name = call->words[0];
    text_make_lower(name);
    if (!block_word_is_valid(name)) {
        return reply_error("usage", "an area's name is 1 to %d letters, digits or _",
                           BLOCK_WORD_MAX);
    }
    if (MAX_OF(ground.max.x - ground.min.x, ground.max.z - ground.min.z) >= edge_max ||
        game->areas.count >= AREAS_MAX) {
        return reply_error("too_large",
                           "a side is at most %d blocks, and a world has at most %d areas",
                           edge_max, AREAS_MAX);
    }
    /* First, or `taken` would tell a player of areas that are far away. */
    json_t *refusal = is_player ? check_players_limits(call, ground) : NULL;
    if (refusal) {
        return refusal;
    }
    const ProtectedArea *other =
        area_named(game, name) ? area_named(game, name) : area_overlapping(game, ground);
    if (other) {
        return reply_error("taken", "the area %s has that name, or some of that ground",
                           other->name);
    }
    const Account *owner = call->account ? call->account : call->caller;
    bool was_damaged = is_damaged(game, name);
    json_t *added = area_json(game, areas_add(game, name, ground, owner ? owner->row.id : 0));
    was_damaged ? stations_resume_all(game) : wake_ground(game, ground);
    return reply_ok("{s:o}", "area", added);
}

/* Returns the refusal, or NULL. */
static json_t *own_area(const Call *call, ProtectedArea **area) {
    *area = area_named(call->admin->game, call->words[0]);
    if (!*area) {
        return reply_error("unknown_area", "there is no area named %s", call->words[0]);
    }
    return call_role(call) >= ROLE_MODERATOR || (*area)->owner == call->caller->row.id
               ? NULL
               : reply_error("not_allowed", "%s is not yours", (*area)->name);
}

json_t *run_area_remove(Call *call) {
    text_make_lower(call->words[0]);
    if (call_role(call) >= ROLE_MODERATOR && is_damaged(call->admin->game, call->words[0])) {
        rules_store(call->admin->game, "area", call->words[0], NULL);
        stations_resume_all(call->admin->game);
        return reply_ok("{}");
    }
    ProtectedArea *area;
    json_t *refusal = own_area(call, &area);
    if (refusal) {
        return refusal;
    }
    Area ground = area->ground;
    areas_remove(call->admin->game, area);
    wake_ground(call->admin->game, ground);
    return reply_ok("{}");
}

static json_t *set_member(Call *call, bool is_member) {
    ProtectedArea *area;
    json_t *refusal = own_area(call, &area);
    if (refusal) {
        return refusal;
    }
    ARRAY_REMOVE(&area->members, call->account->row.id);
    if (is_member && area->members.count >= AREA_MEMBERS_MAX) {
        return reply_error("too_many", "an area has at most %d members", AREA_MEMBERS_MAX);
    }
    if (is_member) {
        ARRAY_PUSH(&area->members, call->account->row.id);
    }
    areas_store(call->admin->game, area);
    return reply_ok("{s:o}", "area", area_json(call->admin->game, area));
}

json_t *run_area_trust(Call *call) {
    return set_member(call, true);
}

json_t *run_area_untrust(Call *call) {
    return set_member(call, false);
}

json_t *run_area_list(Call *call) {
    const Game *game = call->admin->game;
    json_t *list = json_array();
    ARRAY_EACH (i, &game->areas) {
        if (call_role(call) >= ROLE_MODERATOR ||
            game->areas.items[i]->owner == call->caller->row.id) {
            reply_append(list, area_json(game, game->areas.items[i]));
        }
    }
    return reply_ok("{s:o}", "areas", list);
}

json_t *run_area_at(Call *call) {
    const Game *game = call->admin->game;
    const ProtectedArea *area = area_overlapping(game, area_around(call->column, 0));
    /* Or a player could search the whole world for bases. */
    if (call_role(call) < ROLE_MODERATOR && !(area && area_lets_in(area, call->caller)) &&
        chunk_distance(chunk_of_column(call->column),
                       chunk_containing(cell_containing(account_feet(call->caller)))) >
            game->settings->max_view) {
        return reply_error("too_far", "you can ask only about land that you could see");
    }
    if (!area && areas_have_damage(game)) {
        return reply_error("protected", AREAS_DAMAGED);
    }
    return area
               ? reply_ok("{s:o}", "area", area_json(game, area))
               : reply_error("unknown_area", "%d %d is in no area", call->column.x, call->column.z);
}
