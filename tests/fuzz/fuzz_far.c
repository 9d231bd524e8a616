/* Far land: a stored overview, which is sealed and compressed, on its way into a tile that a client
 * must accept; and tiles and patches, likewise compressed, as a client takes and draws them. */
#include "server/far/making.h"
#include "storage/tables/overview_rows.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/yard.h"

enum { KIND_OVERVIEW, KIND_TILE, KIND_PATCH, KIND_COUNT };
enum { PATTERN_MAX = CHUNK_COLUMNS, PATTERN_BYTES = FAR_SAMPLE_BYTES + 1 };

static Actor *ada;
static Worker worker;
static Compressor compressor;

/* An input has a few samples, each with a byte for whether it has changed. They are repeated, since
 * a whole tile would leave most changes without effect. */
static Buffer spread(Bytes pattern, size_t count, bool has_changes) {
    size_t given = MIN_OF(pattern.size / PATTERN_BYTES, PATTERN_MAX);
    FarSample *samples = memory_zeroed(count, sizeof *samples);
    uint8_t changes[CHUNK_COLUMNS] = {0};
    for (size_t i = 0; given && i < count; i++) {
        const uint8_t *at = pattern.data + i % given * PATTERN_BYTES;
        samples[i] = (FarSample){(BlockId)(at[0] | at[1] << 8), (BlockId)(at[2] | at[3] << 8),
                                 at[4], at[5], at[6]};
        changes[i % CHUNK_COLUMNS] = at[7];
    }
    Buffer raw = {0};
    far_samples_encode(samples, count, buffer_extend(&raw, count * FAR_SAMPLE_BYTES));
    buffer_append(&raw, changes, has_changes ? sizeof changes : 0);
    raw.size -= pattern.size % PATTERN_BYTES;
    free(samples);
    return raw;
}

static bool send_tile(int level, Bytes raw, bool is_patch) {
    Message message = {
        MESSAGE_FAR,
        .tile = {.level = level, .is_patch = is_patch, .data = compress_bytes(&compressor, raw)}};
    bool accepted = client_take_far(ada->client, &message);
    while (hamlet_next_event(ada->client, &(HamletEvent){0})) {
    }
    int32_t y;
    assert_true(hamlet_far_top(ada->client, 5, 5, &y) < (int32_t)default_content()->blocks.count);
    return accepted;
}

static void store_overview(Bytes raw) {
    Database *database = worker.setup->database;
    const Content *content = &worker.setup->content;
    OverviewSource source;
    RowChanges rows = {0};
    Error error;
    ASSERT_OK(overview_source_read(database, (ChunkPos){0},
                                   (IdCounts){content->blocks.count, content->items.count}, &source,
                                   &error),
              &error);
    overview_row_put(&rows, (ChunkPos){0}, &source, compress_bytes(&compressor, raw));
    database_begin(database);
    row_changes_write(database, &rows);
    yard_commit(ada->rig);
    row_changes_free(&rows);
    chunk_release(source.chunk);
}

static bool try_overview(int level, Bytes raw) {
    store_overview(raw);
    FarMaking *making = NEW(FarMaking);
    making->draft.key.level = level;
    RowChanges rows = {0};
    Error error;
    ASSERT_OK(far_making_advance(making, &worker, &(int){0}, &rows, &error), &error);
    bool accepted = far_making_is_done(making);
    Buffer tile = {0};
    far_samples_encode(making->draft.tile.samples, FAR_SAMPLES,
                       buffer_extend(&tile, FAR_TILE_BYTES));
    assert_true(send_tile(level, buffer_bytes(&tile), false));
    buffer_free(&tile);
    far_making_free(making);
    free(making);
    return accepted;
}

/* It follows a plain one, to which a patch applies. */
static bool try_tile(int level, Bytes raw, bool is_patch) {
    Buffer old = spread((Bytes){(const uint8_t[PATTERN_BYTES]){1, 0, 0, 0, 9}, PATTERN_BYTES},
                        FAR_SAMPLES, false);
    assert_true(send_tile(level, buffer_bytes(&old), false));
    buffer_free(&old);
    bool accepted = send_tile(level, raw, is_patch);
    HamletGeometry *geometry = hamlet_geometry_create();
    hamlet_expand_far(ada->client, level, 0, 0, 1, 0, geometry);
    hamlet_geometry_free(geometry);
    return accepted;
}

bool fuzz_one(Bytes input) {
    Reader reader = {input};
    int first = (int)read_number(&reader, 1), kind = first % KIND_COUNT;
    int level = 1 + first / KIND_COUNT % HORIZON_LEVEL_MAX;
    bool is_overview = kind == KIND_OVERVIEW;
    Buffer raw = spread(reader.rest, is_overview ? CHUNK_COLUMNS : FAR_SAMPLES, is_overview);
    bool accepted = is_overview ? try_overview(level, buffer_bytes(&raw))
                                : try_tile(level, buffer_bytes(&raw), kind == KIND_PATCH);
    buffer_free(&raw);
    return accepted;
}

static void finish(void) {
    worker_free(&worker);
    rig_finish(ada->rig);
}

void fuzz_seeds(Seeds *seeds) {
    Rig *rig = rig_start(FLAT, NULL);
    ada = rig_join(rig, "ada");
    rig_do(rig, "setblock 0 9 0 glass");
    database_run(rig->setup.database, "PRAGMA synchronous = OFF");
    worker.setup = &rig->setup;
    assert_int_equal(atexit(finish), 0);
    const FarSample shore[] = {{block_id("sand"), block_id("water"), 60, 63, 61},
                               {block_id("grass"), block_id("leaves"), 64, 90, 80},
                               {0}};
    Buffer pattern = {0};
    for (const FarSample *at = shore; at < shore + COUNT_OF(shore); at++) {
        buffer_number(&pattern, at->ground | (uint64_t)at->cover << 16, 4);
        buffer_append(&pattern, (uint8_t[]){at->ground_y, at->cover_y, at->cover_bottom, 1}, 4);
    }
    for (int level = 0; level < HORIZON_LEVEL_MAX; level++) {
        seeds_add(seeds, KIND_OVERVIEW + level * KIND_COUNT, buffer_bytes(&pattern));
    }
    seeds_add(seeds, KIND_TILE, buffer_bytes(&pattern));
    seeds_add(seeds, KIND_PATCH,
              (Bytes){(const uint8_t[PATTERN_BYTES]){0, 0, 0, 0, 4}, PATTERN_BYTES});
    buffer_free(&pattern);
}
