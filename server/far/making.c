#include "server/far/making.h"

#include "storage/tables/overview_rows.h"

/* A record is empty for a chunk that looks untouched. Any other is a frame of its samples, and of a
 * byte for each that says whether it has changed. */
enum {
    SAMPLE_BYTES = CHUNK_COLUMNS * FAR_SAMPLE_BYTES,
    RECORD_BYTES = SAMPLE_BYTES + CHUNK_COLUMNS
};

typedef struct {
    FarDraft *draft;
    Worker *worker;
} Correction;

static BlockId shown_as(const Setup *setup, BlockId id) {
    BlockId successor = setup->content.blocks.items[id].successor;
    id = successor ? successor : id;
    return setup->ore_mask.is_ore[id] ? setup->ore_mask.stone : id;
}

static bool take_record(void *context, ChunkPos position, Bytes record) {
    const Correction *correction = context;
    const Setup *setup = correction->worker->setup;
    Overview overview;
    Bytes raw;
    if (!record.size) {
        return true;
    }
    if (!expand_bytes(&correction->worker->compressor, record, RECORD_BYTES, &raw) ||
        raw.size != RECORD_BYTES ||
        !far_samples_decode(raw.data, CHUNK_COLUMNS, setup->content.blocks.count,
                            overview.columns)) {
        return false;
    }
    for (int at = 0; at < CHUNK_COLUMNS; at++) {
        overview.columns[at].ground = shown_as(setup, overview.columns[at].ground);
        overview.columns[at].cover = shown_as(setup, overview.columns[at].cover);
        overview.is_changed[at] = raw.data[SAMPLE_BYTES + at];
    }
    far_draft_add(correction->draft, position, &overview);
    return true;
}

/* Only what differs from the generator's counts, so that a base under the ground does not show. */
static Buffer record_of(Worker *worker, ChunkPos position, const Chunk *chunk) {
    Chunk *natural = generate_chunk(worker->setup->generator, position);
    Overview overview;
    Buffer record = {0};
    if (overview_of_chunk(&worker->setup->content.blocks, chunk, natural, &overview)) {
        uint8_t raw[RECORD_BYTES];
        far_samples_encode(overview.columns, CHUNK_COLUMNS, raw);
        memcpy(raw + SAMPLE_BYTES, overview.is_changed, CHUNK_COLUMNS);
        Bytes frame = compress_bytes(&worker->compressor, (Bytes){raw, sizeof raw});
        buffer_append(&record, frame.data, frame.size);
    }
    chunk_release(natural);
    return record;
}

static bool look_at(Correction *correction, ChunkPos position, RowChanges *rows, Error *error) {
    Worker *worker = correction->worker;
    const Content *content = &worker->setup->content;
    OverviewSource source = {0};
    bool read = worker_reader(worker, error) &&
                overview_source_read(worker->reader, position,
                                     (IdCounts){content->blocks.count, content->items.count},
                                     &source, error);
    if (read && source.chunk) {
        Buffer record = record_of(worker, position, source.chunk);
        (void)take_record(correction, position, buffer_bytes(&record)); /* it is sound */
        overview_row_put(rows, position, &source, buffer_bytes(&record));
        buffer_free(&record);
    }
    chunk_release(source.chunk);
    return read;
}

static bool begin(FarMaking *making, Correction *correction, Error *error) {
    Worker *worker = correction->worker;
    making->has_begun = true;
    generate_far_tile(worker->setup->generator, &making->draft);
    Area area = area_shared(area_of_far_tile(making->draft.key), area_of_world());
    ChunkRect chunks = {chunk_of_column(area.min), chunk_of_column(area.max)};
    return !worker->setup->path || making->draft.key.level > FAR_BUILD_LEVEL_MAX ||
           (worker_reader(worker, error) &&
            overview_rows_read(worker->reader, chunks, take_record, correction, &making->lacking,
                               error));
}

bool far_making_advance(FarMaking *making, Worker *worker, int *looks, RowChanges *rows,
                        Error *error) {
    Correction correction = {&making->draft, worker};
    bool read = making->has_begun || begin(making, &correction, error);
    for (; read && making->lacking.count && *looks > 0; --*looks) {
        read = look_at(&correction, making->lacking.items[--making->lacking.count], rows, error);
    }
    if (!read || !making->lacking.count) {
        far_making_free(making);
    }
    return read;
}

void far_making_free(FarMaking *making) {
    ARRAY_FREE(&making->lacking);
}
