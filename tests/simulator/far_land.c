/* Overviews are made from what is on disk while commits go on, and must never be stale. */
#include "server/far/far.h"
#include "storage/tables/overview_rows.h"
#include "tests/simulator/simulation.h"

void far_land_ask(Simulation *run) {
    Column corner =
        area_of_chunk(yard_chunk(between(&run->random, 0, YARDS * YARD_CHUNKS - 1))).min;
    FarKey key = far_key_at(between(&run->random, 1, 2), corner.x, corner.z);
    (void)far_ask(run->sim, far_hold(run->sim, FAR_TILE, key), 0); /* held until the end */
}

static bool check_overview(void *context, ChunkPos position, Bytes record) {
    Simulation *run = context;
    Chunk *natural = generate_chunk(run->setup.generator, position);
    Overview overview;
    Buffer expected = {0};
    if (overview_of_chunk(&run->setup.content.blocks, world_chunk(run->sim->world, position),
                          natural, &overview)) {
        far_samples_encode(overview.columns, CHUNK_COLUMNS,
                           buffer_extend(&expected, (size_t)CHUNK_COLUMNS * FAR_SAMPLE_BYTES));
        buffer_append(&expected, overview.is_changed, sizeof overview.is_changed);
    }
    Compressor compressor = {0};
    if ((record.size && !expand_bytes(&compressor, record, expected.size, &record)) ||
        !bytes_same(record, buffer_bytes(&expected))) {
        fail("the overview of chunk %d,%d is stale", position.x, position.z);
    }
    run->tally->overviews_checked++;
    compressor_free(&compressor);
    buffer_free(&expected);
    chunk_release(natural);
    return true;
}

void far_land_check(Simulation *run) {
    ChunkList lacking = {0};
    Error error;
    for (int i = 0; i < YARDS * YARD_CHUNKS; i++) {
        if (!overview_rows_read(run->setup.database, (ChunkRect){yard_chunk(i), yard_chunk(i)},
                                check_overview, run, &lacking, &error)) {
            fail("the overviews cannot be read: %s", error.message);
        }
    }
    ARRAY_FREE(&lacking);
}
