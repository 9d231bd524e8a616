#include "tests/unit/play/census.h"

#include <inttypes.h>

#include "server/game/blocks/actions.h"
#include "storage/db/schema.h"
#include "storage/tables/chunk_rows.h"
#include "storage/tables/player_rows.h"
#include "storage/tables/registry.h"
#include "tests/support/testing.h"

static void add_stacks(Census *census, const Stack *stacks, int count) {
    for (int i = 0; i < count; i++) {
        census->counts[stacks[i].item] += stacks[i].count;
    }
}

/* Returns how many stations it has. */
static size_t add_chunk(Census *census, Database *database, const Content *content,
                        ChunkPos position, int low_y, int high_y) {
    StoredChunk stored = {0};
    Error error;
    IdCounts ids = {content->blocks.count, content->items.count};
    ASSERT_OK(chunk_row_read(database, position, ids, &stored, &error), &error);
    assert_true(!stored.is_damaged && stored.damage.count == 0);
    const Chunk *chunk = stored.chunk;
    for (int cell = low_y * CHUNK_COLUMNS; cell < (high_y + 1) * CHUNK_COLUMNS; cell++) {
        census->counts[content->blocks.items[chunk_get(chunk, cell)].drop]++;
    }
    for (size_t i = 0; falling_block_in(chunk, i); i++) {
        census->counts[content->blocks.items[falling_block_in(chunk, i)].drop]++;
        census->falling++;
    }
    ARRAY_EACH (i, &chunk->drops) {
        census->counts[chunk->drops.items[i].item] += chunk->drops.items[i].count;
    }
    ARRAY_EACH (i, &stored.stations) {
        add_stacks(census, stored.stations.items[i].slots, stored.stations.items[i].slot_count);
    }
    size_t count = stored.stations.count;
    stored_chunk_free(&stored);
    return count;
}

void census_take(const char *world_file, const Content *content, int low_y, int high_y,
                 Census *census) {
    memset(census, 0, sizeof *census);
    Error error;
    Database *database = schema_open(&world_schema, world_file, false, &error);
    ASSERT_OK(database, &error);
    PlayerRows players = {0};
    ARRAY(ChunkPos) stored = {0};
    database_begin(database);
    player_rows_read(database, content->items.count, &players);
    int64_t stations = database_number(database, "SELECT count(*) FROM stations");
    for (Query query = query_start(database, "SELECT key FROM chunks"); query_next(&query);) {
        int64_t key = row_integer(&query, 0, INT64_MAX);
        ARRAY_PUSH(&stored, (ChunkPos){(int32_t)(key >> 22) - (1 << 21),
                                       (int32_t)(key % (1 << 22)) - (1 << 21)});
    }
    ASSERT_OK(database_end(database, &error), &error);
    ARRAY_EACH (i, &players) {
        assert_false(players.items[i].is_damaged);
        add_stacks(census, players.items[i].slots, INVENTORY_SLOTS);
    }
    ARRAY_EACH (i, &stored) {
        stations -= (int64_t)add_chunk(census, database, content, stored.items[i], low_y, high_y);
    }
    assert_int_equal(stations, 0); /* one without its chunk would never be read */
    census->counts[ITEM_NONE] = 0;
    ARRAY_FREE(&players);
    ARRAY_FREE(&stored);
    database_close(database);
}

void census_undo(Census *census, const Recipe *recipe, Stack fuel) {
    int64_t runs = census->counts[recipe->gives[0].item] / recipe->gives[0].count;
    for (int i = 0; i < recipe->give_count; i++) {
        census->counts[recipe->gives[i].item] -= runs * recipe->gives[i].count;
    }
    for (int i = 0; i < recipe->take_count; i++) {
        assert_int_not_equal(recipe->takes[i].item, ITEM_NONE);
        census->counts[recipe->takes[i].item] += runs * recipe->takes[i].count;
    }
    census->counts[fuel.item] += runs * fuel.count;
}

void census_assert_same(const Census *found, const Census *expected, const ItemTable *items) {
    int differing = 0;
    for (size_t id = 1; id < items->count; id++) {
        if (found->counts[id] != expected->counts[id]) {
            print_error("%" PRId64 " %s, not %" PRId64 "\n", found->counts[id],
                        items->items[id].name, expected->counts[id]);
            differing++;
        }
    }
    assert_int_equal(differing, 0);
}
