/* Players entering and exiting regions. Each tick follows the steps that they have taken, block by
 * block, so that no fall is too fast for a thin region. */
#include "server/game/players/movement.h"
#include "server/game/players/players.h"
#include "server/game/players/regions.h"

/* One who is turned back so often without finding ground has nowhere to stand. */
enum { TURNS_IN_AIR_MAX = 3, SWEEP_CELLS_MAX = 16 };

typedef struct {
    RegionKeys inside;
    Vector feet;   /* up to which they have been followed */
    int64_t input; /* that took them there */
    uint32_t displacements;
    uint64_t tick, revision; /* the real one, and that of the regions, then */
    bool is_arriving;        /* at the spawn, from which nothing keeps them */
    bool has_way_back;
    Vector way_back; /* where they last stood, or flew */
    int turns_in_air;
} Course;

static const Component course_component = {sizeof(Course)};

extern const Feature crossings_feature;

static Course *course_of(Player *player) {
    return entity_component(&player->entity, &course_component);
}

static Event event_about(EventType type, const Player *player, const Region *region) {
    Event event = {type, player->account->id};
    memcpy(event.name, region->name, sizeof region->name);
    text_print(event.mod, sizeof event.mod, "%s", region->owner->mod);
    return event;
}

/* Of all their regions, with `cell` NULL. */
static void report_exits(Sim *sim, Player *player, const BlockPos *cell) {
    RegionKeys *inside = &course_of(player)->inside;
    for (size_t i = inside->count; i-- > 0;) {
        const Region *region = region_by_key(sim, inside->items[i]);
        if (region && cell && region_holds(region, *cell)) {
            continue;
        }
        if (region) {
            events_report(sim, event_about(EVENT_EXIT, player, region), region->name);
        }
        ARRAY_SWAP_REMOVE(inside, i);
    }
}

static bool is_among(const RegionKeys *keys, uint64_t key) {
    ARRAY_EACH (i, keys) {
        if (keys->items[i] == key) {
            return true;
        }
    }
    return false;
}

static void turn_back(Sim *sim, Player *player, const Region *region) {
    Course *course = course_of(player);
    if (course->has_way_back && ++course->turns_in_air <= TURNS_IN_AIR_MAX &&
        !(region && region_holds(region, cell_containing(course->way_back)))) {
        movement_set_down(sim, player->account, course->way_back);
    } else {
        movement_send_to_spawn(sim, player);
    }
}

static void enter(Sim *sim, Player *player, const Region *region, BlockPos cell) {
    Course *course = course_of(player);
    uint64_t key = region->key;
    Event event = event_about(EVENT_ENTER, player, region);
    event.has_place = true;
    event.place = cell;
    event.fails_open = account_role(sim, player->account) == ROLE_ADMIN;
    const char *refusal = events_ask(sim, &event);
    bool is_sent_away = course->displacements != player->displacements;
    if (!refusal || (course->is_arriving && !is_sent_away)) {
        ARRAY_PUSH(&course->inside, key);
        return;
    }
    player_tell_refusal(sim, player, refusal);
    if (!is_sent_away) {
        turn_back(sim, player, region_by_key(sim, key));
    }
}

/* False once the player has been put somewhere else. */
static bool visit(Sim *sim, Player *player, BlockPos cell) {
    Course *course = course_of(player);
    RegionKeys *found = sim_state(sim, &crossings_feature);
    found->count = 0;
    regions_at(sim, cell, found);
    report_exits(sim, player, &cell);
    /* Those that are left are among those that were found. */
    size_t count = found->count > course->inside.count ? found->count : 0;
    for (size_t i = 0; i < count && course->displacements == player->displacements; i++) {
        const Region *region = region_by_key(sim, found->items[i]);
        if (region && !is_among(&course->inside, region->key) && region_holds(region, cell)) {
            enter(sim, player, region, cell);
        }
    }
    return course->displacements == player->displacements;
}

static bool sweep_to(Sim *sim, Player *player, Vector to) {
    Course *course = course_of(player);
    Vector from = course->feet;
    BlockPos way = block_minus(cell_containing(to), cell_containing(from));
    int steps = MAX_OF(MAX_OF(abs(way.x), abs(way.y)), abs(way.z));
    steps = steps > SWEEP_CELLS_MAX ? 1 : steps;
    for (int step = 1; step <= steps; step++) {
        Vector feet = from;
        for (int axis = 0; axis < 3; axis++) {
            feet.axis[axis] += (to.axis[axis] - from.axis[axis]) * step / steps;
        }
        if (!visit(sim, player, cell_containing(feet))) {
            return false;
        }
    }
    course->feet = to;
    return true;
}

static bool follow_steps(Sim *sim, Player *player) {
    int64_t first = MAX_OF(course_of(player)->input, player->last_input - TRAIL_LENGTH) + 1;
    for (int64_t input = first; input <= player->last_input; input++) {
        const Footprint *print = &player->trail[input % TRAIL_LENGTH];
        if (print->input == input && print->tick && !sweep_to(sim, player, print->feet)) {
            return false;
        }
    }
    return sweep_to(sim, player, player->entity.motion.feet);
}

static bool is_supported(const Sim *sim, const Player *player) {
    const Motion *motion = &player->entity.motion;
    return motion->on_ground || player->flying ||
           body_floats(motion->feet, player->entity.size, &sim->space);
}

static void follow(Sim *sim, Player *player, uint64_t revision) {
    Course *course = course_of(player);
    bool was_lost = course->tick + 1 != sim->real_tick; /* as there were no regions */
    course->tick = sim->real_tick;
    course->has_way_back &= !was_lost;
    if (player->entity.is_displaced) {
        return;
    }
    bool was_put = course->displacements != player->displacements;
    if (was_lost) {
        course->feet = player->entity.motion.feet;
        course->input = player->last_input;
    } else if (was_put) {
        course->feet = player->landing;
    }
    bool is_stale = was_lost || was_put || course->revision != revision;
    course->displacements = player->displacements;
    course->revision = revision;
    course->is_arriving = was_put && player->was_put_at_spawn;
    if (!is_stale && memcmp(&course->feet, &player->entity.motion.feet, sizeof(Vector)) == 0 &&
        course->input == player->last_input) {
        return;
    }
    if (is_stale && !visit(sim, player, cell_containing(course->feet))) {
        return;
    }
    course->is_arriving = false;
    if (follow_steps(sim, player) && is_supported(sim, player)) {
        course->has_way_back = true;
        course->way_back = course->feet;
        course->turns_in_air = 0;
    }
    course->input = player->last_input;
}

void crossings_forget_way_back(Player *player) {
    course_of(player)->has_way_back = false;
}

void crossings_end(Sim *sim, Player *player) {
    report_exits(sim, player, NULL);
    ARRAY_FREE(&course_of(player)->inside);
}

static void tick(Sim *sim) {
    const PlayerList *online = players_online(sim);
    for (size_t i = 0; i < online->count && regions_revision(sim); i++) {
        follow(sim, online->items[i], regions_revision(sim));
    }
}

static void free_state(void *state) {
    ARRAY_FREE((RegionKeys *)state);
}

const Feature crossings_feature = {sizeof(RegionKeys), .real_tick = tick, .free = free_state};
