#include "server/game/ai/darkness.h"

#include "server/sim/daytime.h"

enum {
    DARK_FROM = 13000,
    DARK_UNTIL = 23000,
    LIGHT_REACH = LIGHT_MAX - 1,
    EDGE = 2 * LIGHT_REACH + 1
};

bool is_night(const Sim *sim) {
    return daytime_now(sim) >= DARK_FROM && daytime_now(sim) < DARK_UNTIL;
}

bool cell_is_under_sky(const Sim *sim, BlockPos cell) {
    const Chunk *chunk = world_chunk(sim->world, chunk_containing(cell));
    for (; chunk && cell.y < CHUNK_HEIGHT; cell.y++) {
        const Section *section = &chunk->sections[cell.y / CHUNK_EDGE];
        if (section->bits == 0 && section->uniform == BLOCK_AIR) {
            cell.y |= CHUNK_EDGE - 1;
        } else if (sim_block_type(sim, chunk_get(chunk, cell_of(cell)))->hides) {
            return false;
        }
    }
    return true;
}

typedef struct {
    BlockPos cell;
    int distance;
} Reached;

/* Goes outward as light would come in, by the shortest ways. */
bool cell_is_dark(const Sim *sim, BlockPos cell) {
    bool is_day = !is_night(sim), is_dark = true;
    bool seen[EDGE][EDGE][EDGE] = {0};
    ARRAY(Reached) queue = {0};
    ARRAY_PUSH(&queue, (Reached){cell, 0});
    for (size_t next = 0; next < queue.count && is_dark; next++) {
        Reached at = queue.items[next];
        const Block *block = space_block(&sim->space, at.cell);
        bool is_open = block && !block->hides;
        is_dark = !(block && block->light > at.distance) &&
                  !(is_open && is_day && cell_is_under_sky(sim, at.cell));
        for (Face face = 0; face < FACE_COUNT && is_open && at.distance < LIGHT_REACH; face++) {
            BlockPos beside = block_plus(at.cell, face_steps[face]),
                     gap = block_minus(beside, cell);
            bool *mark = &seen[gap.y + LIGHT_REACH][gap.z + LIGHT_REACH][gap.x + LIGHT_REACH];
            if (!*mark) {
                *mark = true;
                ARRAY_PUSH(&queue, (Reached){beside, at.distance + 1});
            }
        }
    }
    ARRAY_FREE(&queue);
    return is_dark;
}
