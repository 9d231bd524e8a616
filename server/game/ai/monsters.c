/* Monsters come by themselves in the dark, round players who can be hurt, and go again. They have
 * no rows. */
#include "server/access/border.h"
#include "server/access/spawn.h"
#include "server/game/ai/behaviours.h"
#include "server/game/ai/darkness.h"
#include "server/game/vitals/difficulty.h"
#include "server/game/vitals/health.h"
#include "server/sim/ticking.h"

enum {
    MONSTERS_MAX = 4096,
    TRY_TICKS = 5 * TICKS_PER_SECOND, /* for each player */
    TRIES_PER_TICK = 4,
    /* In blocks. */
    NEAREST = 20,
    FURTHEST = 40,
    HEIGHT_RANGE = 12,
    KEEP_RANGE = 56,
    SPAWN_MARGIN = 48, /* past where newcomers arrive */
    FADES_ONCE_IN = 4, /* of its thoughts, under the sky by day */
};

static const int monsters_round_player[] = {
    [DIFFICULTY_EASY] = 5, [DIFFICULTY_NORMAL] = 8, [DIFFICULTY_HARD] = 12};

typedef struct {
    size_t next_player, credit;
} Monsters;

extern const Feature monsters_feature;

static bool is_anyone(const Sim *sim, const Creature *creature, Player *player) {
    (void)sim, (void)creature, (void)player;
    return true;
}

bool monster_must_go(Sim *sim, const Creature *creature) {
    if (difficulty_of(sim) == DIFFICULTY_PEACEFUL) {
        return !creature->state.name[0];
    }
    return !creature->is_kept &&
           ((!creature->target && !nearest_player(sim, creature, KEEP_RANGE, is_anyone)) ||
            (!is_night(sim) && random_below(sim, FADES_ONCE_IN) == 0 &&
             cell_is_under_sky(sim, creature_cell(creature))));
}

static int monsters_near(const Sim *sim, const Entity *player) {
    int radius = KEEP_RANGE / CHUNK_EDGE + 1, count = 0;
    EntityList near = {0};
    entities_in(sim, ENTITY_CREATURE,
                chunk_rect_grown((ChunkRect){player->chunk, player->chunk}, radius, radius), &near);
    ARRAY_EACH (i, &near) {
        count += kind_is_monster(creature_of(near.items[i])->kind) &&
                 height_gap(near.items[i], player) < (int64_t)KEEP_RANGE * UNIT;
    }
    ARRAY_FREE(&near);
    return count;
}

static bool is_near_spawn(const Sim *sim, BlockPos cell) {
    int margin = sim->settings->spawn_radius + SPAWN_MARGIN;
    return area_holds(area_around(spawn_column(sim), margin), (Column){cell.x, cell.z});
}

/* The highest dry floor with room, within HEIGHT_RANGE of the cell. */
static bool find_floor(const Sim *sim, BlockPos *cell, BodySize size) {
    int32_t lowest = MAX_OF(cell->y - HEIGHT_RANGE, 1);
    for (cell->y = MIN_OF(cell->y + HEIGHT_RANGE, CHUNK_HEIGHT - 1); cell->y >= lowest; cell->y--) {
        const Block *own = sim_block_type(sim, sim_block(sim, *cell));
        BlockId floor = sim_block(sim, block_plus(*cell, face_steps[FACE_DOWN]));
        if (sim_block_type(sim, floor)->hides && !own->collides && own->shape != SHAPE_LIQUID &&
            body_fits(feet_in(*cell), size, &sim->space)) {
            return true;
        }
    }
    return false;
}

static void try_near(Sim *sim, const Entity *player) {
    bool is_outside = cell_is_under_sky(sim, cell_containing(player->motion.feet));
    int64_t distance = (int64_t)(NEAREST + random_below(sim, FURTHEST - NEAREST)) * UNIT + UNIT;
    BlockPos cell = cell_containing(
        point_along(player->motion.feet, (uint16_t)next_random(&sim->random), distance));
    ChunkPos chunk = chunk_containing(cell);
    if ((is_outside && !is_night(sim)) || !chunk_is_ticking(sim, chunk) ||
        is_near_spawn(sim, cell) || !border_holds(sim, cell) ||
        creatures_count_in(sim, chunk) >= CHUNK_CREATURES_MAX) {
        return;
    }
    const Surface *surface = world_surface(sim->world, chunk);
    int biome = surface ? surface->biome[column_index((Column){cell.x, cell.z})] : 0;
    const CreatureKind *kind =
        creature_kind_pick(&sim->content->creatures, APPEARS_IN_DARK,
                           &generator_rules(sim->setup->generator)->biomes[biome], &sim->random);
    if (!kind || !find_floor(sim, &cell, kind->size)) {
        return;
    }
    Creature probe = {.entity.motion.feet = feet_in(cell)};
    if (!nearest_player(sim, &probe, NEAREST, is_anyone) &&
        monsters_near(sim, player) < monsters_round_player[difficulty_of(sim)] &&
        cell_is_dark(sim, cell)) {
        creature_add(sim, kind, creature_variant_pick(kind, &sim->random), feet_in(cell));
    }
}

static void tick(Sim *sim) {
    Monsters *monsters = sim_state(sim, &monsters_feature);
    const PlayerList *online = players_online(sim);
    if (!sim->settings->creatures || sim->setup->profile.terrain != TERRAIN_NORMAL ||
        creature_counts(sim).passing >= MONSTERS_MAX || ticking_is_paused(sim)) {
        return;
    }
    monsters->credit += MIN_OF(online->count, (size_t)TRIES_PER_TICK * TRY_TICKS);
    for (; monsters->credit >= TRY_TICKS && online->count; monsters->credit -= TRY_TICKS) {
        const Player *player = online->items[monsters->next_player++ % online->count];
        if (player_can_be_hurt(sim, player) && creature_counts(sim).passing < MONSTERS_MAX) {
            try_near(sim, &player->entity);
        }
    }
}

const Feature monsters_feature = {sizeof(Monsters), .tick = tick};
