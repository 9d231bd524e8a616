/* Animals from the world's seed: some chunks have a herd, which is there whenever they tick. */
#include "server/game/ai/behaviours.h"
#include "server/game/ai/darkness.h"

enum { HERD_ONCE_IN_CHUNKS = 14, HERD_EDGE = 8, PLACE_TRIES = 4 };

/* On the land's own top block, dry, and under nothing but leaves. */
static bool is_meadow(const Sim *sim, const Surface *surface, BlockPos cell, BodySize size) {
    BlockPos ground = block_plus(cell, face_steps[FACE_DOWN]);
    const Block *block = space_block(&sim->space, cell);
    return block && block->shape != SHAPE_LIQUID &&
           sim_block(sim, ground) == surface->top[column_index((Column){cell.x, cell.z})] &&
           body_fits(feet_in(cell), size, &sim->space) && cell_is_under_sky(sim, cell);
}

static void sow_herd(Sim *sim, ChunkPos position) {
    const Profile *profile = &sim->setup->profile;
    uint64_t random = mix_bits((uint64_t)profile->seed ^ mix_bits(chunk_key(position)));
    const Surface *surface = world_surface(sim->world, position);
    if (next_random(&random) % HERD_ONCE_IN_CHUNKS || !sim->settings->creatures ||
        profile->terrain != TERRAIN_NORMAL || !surface) {
        return;
    }
    int corner = cell_index((int)(next_random(&random) % HERD_EDGE), 0, 0);
    corner += cell_index(0, 0, (int)(next_random(&random) % HERD_EDGE));
    const CreatureKind *kind = creature_kind_pick(
        &sim->content->creatures, APPEARS_IN_HERDS,
        &generator_rules(sim->setup->generator)->biomes[surface->scenery[corner]], &random);
    int count = kind ? yield_roll((Yield){0, kind->herd_least, kind->herd_most}, &random) : 0;
    for (int number = 0; number < count; number++) {
        int64_t seed = seed_key(position, number);
        uint64_t own = next_random(&random);
        int variant = creature_variant_pick(kind, &own);
        for (int tries = 0; tries < PLACE_TRIES && seed_is_free(sim, seed, UINT64_MAX); tries++) {
            uint64_t spot = next_random(&own);
            int column =
                corner + cell_index((int)(spot % HERD_EDGE), 0, (int)((spot >> 8) % HERD_EDGE));
            BlockPos cell = block_of_cell(position, column);
            cell.y = surface->height[column] + 1;
            if (is_meadow(sim, surface, cell, kind->size)) {
                creature_sow(sim, seed, kind, variant, feet_in(cell));
            }
        }
    }
}

const Feature herds_feature = {.chunk_started = sow_herd};
