#include "server/game/players/movement.h"

#include "base/numbers.h"
#include "storage/tables/chunk_rows.h"

static int32_t top_of_column(const Space *space, BlockPos column) {
    for (column.y = CHUNK_HEIGHT - 1; column.y >= 0; column.y--) {
        const Block *block = space_block(space, column);
        if (block && (block->collides || block->shape == SHAPE_LIQUID)) {
            break;
        }
    }
    return column.y + 1;
}

Vector landing_place(const Space *space, Vector feet, bool is_from_above) {
    int64_t *height = &feet.axis[AXIS_Y];
    if (is_from_above) {
        *height = (int64_t)top_of_column(space, cell_containing(feet)) * UNIT;
    }
    while (!body_fits(feet, PLAYER_BODY, space) && *height < (int64_t)CHUNK_HEIGHT * UNIT) {
        *height = (floor_divide(*height, UNIT / 2) + 1) * (UNIT / 2);
    }
    return feet;
}

/* A newcomer is in the middle of a column, so no other chunk matters. */
static const Chunk *only_chunk(const void *chunk, ChunkPos position) {
    (void)position;
    return chunk;
}

static Vector landing_in(const Sim *sim, const Chunk *chunk, Vector feet) {
    return landing_place(&(Space){&sim->content->blocks, only_chunk, chunk}, feet, true);
}

/* Over land that cannot be read, a newcomer does stay where they wait. */
static Vector landing_in_unloaded(const Sim *sim, ChunkPos position, Vector feet) {
    const Content *content = sim->content;
    Worker worker = {sim->setup};
    StoredChunk stored = {0};
    Error unused; /* the world reports it when it loads the chunk */
    if (worker_reader(&worker, &unused) &&
        chunk_row_read(worker.reader, position,
                       (IdCounts){content->blocks.count, content->items.count}, &stored, &unused) &&
        !stored.is_damaged) {
        stored.chunk =
            stored.chunk ? stored.chunk : generate_chunk(sim->setup->generator, position);
        feet = landing_in(sim, stored.chunk, feet);
    }
    stored_chunk_free(&stored);
    worker_free(&worker);
    return feet;
}

Vector landing_expected_feet(const Sim *sim, const Account *account) {
    Vector feet = account_feet(account);
    if (account->has_landed) {
        return feet;
    }
    ChunkPos position = chunk_containing(cell_containing(feet));
    const Chunk *chunk = world_chunk(sim->world, position);
    return chunk ? landing_in(sim, chunk, feet) : landing_in_unloaded(sim, position, feet);
}
