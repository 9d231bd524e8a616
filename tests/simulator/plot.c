/* A plot away from the yards, which the admin regenerates and brings back. */
#include <inttypes.h>

#include "storage/tables/chunk_rows.h"
#include "storage/tables/regenerated_rows.h"
#include "tests/simulator/simulation.h"

enum { PLOT_X = 1600, PLOT_CHUNKS = 3, PLOT_LENGTH = PLOT_CHUNKS * CHUNK_EDGE };

/* One row of bricks, through all its chunks. */
void plot_build(Simulation *run) {
    commands_type(run, "fill %d %d 0 %d %d 0 mill_brick", PLOT_X, GROUND_Y,
                  PLOT_X + PLOT_LENGTH - 1, GROUND_Y);
    run->has_plot = true;
}

/* At most once in a life, since the server forgets all but the last few regenerations. */
void plot_type_one(Simulation *run) {
    if (run->plot_is_whole) {
        commands_type(run, "regenerate %d 0 %d 0", PLOT_X, PLOT_X + PLOT_LENGTH - 1);
    } else {
        commands_type(run, "undo");
    }
    run->plot_is_whole = false;
}

static int bricks_standing(Database *database, IdCounts ids) {
    int bricks = 0;
    for (int i = 0; i < PLOT_CHUNKS; i++) {
        StoredChunk stored;
        Error error;
        if (!chunk_row_read(database, (ChunkPos){PLOT_X / CHUNK_EDGE + i}, ids, &stored, &error)) {
            fail("the plot cannot be read: %s", error.message);
        }
        for (int x = 0; x < CHUNK_EDGE && stored.chunk; x++) {
            bricks += chunk_get(stored.chunk, cell_index(x, GROUND_Y, 0)) != BLOCK_AIR;
        }
        stored_chunk_free(&stored);
    }
    return bricks;
}

static int bricks_kept(Database *database, IdCounts ids) {
    int bricks = 0;
    database_begin(database);
    for (Query query = query_start(database, "SELECT id FROM regenerated"); query_next(&query);) {
        ChunkLoss loss = {0};
        int64_t id = row_integer(&query, 0, INT64_MAX);
        if (!regenerated_row_read(database, id, ids, &loss)) {
            fail("the regenerated row %" PRId64 " is damaged", id);
        }
        ARRAY_EACH (i, &loss.runs) {
            bricks += loss.runs.items[i].last - loss.runs.items[i].first + 1;
        }
        chunk_loss_free(&loss);
    }
    Error error;
    if (!database_end(database, &error)) {
        fail("the regenerated rows cannot be read: %s", error.message);
    }
    return bricks;
}

void plot_check(Simulation *run) {
    if (!run->has_plot) {
        return;
    }
    IdCounts ids = {run->setup.content.blocks.count, run->setup.content.items.count};
    int standing = bricks_standing(run->setup.database, ids);
    int kept = bricks_kept(run->setup.database, ids);
    if (standing + kept != PLOT_LENGTH) {
        fail("of the plot's %d bricks, %d stand and undo has %d", PLOT_LENGTH, standing, kept);
    }
    run->plot_is_whole = kept == 0;
    run->tally->plots_half_done += standing && kept;
}
