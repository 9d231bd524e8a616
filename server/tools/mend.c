#include "server/tools/mend.h"

#include "server/access/spawn.h"
#include "server/game/items/ground.h"
#include "server/world/setup.h"
#include "storage/db/folder.h"
#include "storage/db/schema.h"
#include "storage/repair/mend_rows.h"
#include "storage/tables/chunk_rows.h"
#include "storage/tables/registry.h"

static StationRow take_station(Mending *mending, const Problem *problem) {
    StationRow row = {0};
    if (!station_row_read(mending->database, problem->key, mending->ids.items, &row)) {
        database_fail(mending->database, "%s has changed", problem->place);
        row = (StationRow){0};
    }
    mending_remove_row(mending, problem);
    return row;
}

/* Land that is generated now may have blocks whose ids are new to the world. */
static bool store_new_ids(Database *database, const Content *content, Error *error) {
    Header header;
    bool stored = header_read(database, &header, error) &&
                  header_complete(database, &header, &content->blocks, &content->items, error);
    header_free(&header);
    return stored;
}

/* Leaves a station's items on the ground, as digging it would. */
static bool spill(Mending *mending, const Setup *setup, Problem *problem, Error *error) {
    BlockPos at = block_of_key(problem->key);
    ChunkPos position = chunk_containing(at);
    StoredChunk stored;
    bool spilt = chunk_row_read(mending->database, position, mending->ids, &stored, error) &&
                 (stored.chunk || store_new_ids(mending->database, &setup->content, error));
    if (spilt) {
        stored.chunk = stored.chunk ? stored.chunk : generate_chunk(setup->generator, position);
        int cell = ground_resting_cell(&setup->content.blocks, stored.chunk, cell_of(at));
        database_begin(mending->database);
        StationRow row = take_station(mending, problem);
        int count = 0;
        for (const Stack *stack = row.slots; stack < row.slots + row.slot_count; stack++) {
            count += stack->count;
            at = stack->count
                     ? block_of_cell(position, ground_pile_up(&stored.chunk->drops, cell, *stack))
                     : at;
        }
        if (count) {
            chunk_row_write(mending->database, position, stored.chunk);
            problem_set_outcome(problem, "its %d items lie on the ground at %d %d %d", count, at.x,
                                at.y, at.z);
        } else {
            problem_set_outcome(problem, "it was empty, and is left out");
        }
        spilt = database_end(mending->database, error);
    }
    stored_chunk_free(&stored);
    return spilt;
}

static bool mend_all(Database *database, const Setup *setup, RowCounts *counts, Problems *problems,
                     Error *error) {
    /* The content may have more ids than the world has given out; no sound row has those. */
    Mending mending = {database,
                       {setup->content.blocks.count, setup->content.items.count},
                       feet_above(generator_spawn(setup->generator))};
    audit_world(database, counts, problems);
    bool mended = mend_rows(&mending, problems, error);
    for (size_t i = 0; i < problems->count && mended; i++) {
        Problem *problem = &problems->items[i];
        mended = problem->kind != PROBLEM_HOMELESS || spill(&mending, setup, problem, error);
    }
    Problems left = {0};
    if (mended) {
        *counts = (RowCounts){0};
        audit_world(database, counts, &left);
    }
    bool sound = left.count == 0 || FAIL(error, "the repair did not mend %s: %s",
                                         left.items[0].place, left.items[0].cause);
    problems_free(&left);
    return sound && mended;
}

/* Without its header no row of a world means anything. */
static ExitStatus mend_header(Database *database, const WorldChoice *choice, Problems *problems,
                              Error *error) {
    Header header;
    bool is_sound = header_read(database, &header, error);
    header_free(&header);
    if (is_sound) {
        return EXIT_DONE;
    }
    WorldChoice fresh = *choice;
    fresh.folder = NULL;
    fresh.seed = "0";
    Setup setup;
    ExitStatus status = setup_open(&setup, &fresh, SETUP_READ, error);
    header = (Header){0};
    setup_describe_profile(&setup.profile, &header);
    if (status == EXIT_DONE &&
        !header_restore(database, &header, &setup.content.blocks, &setup.content.items, error)) {
        status = EXIT_FAILED;
    }
    problem_set_outcome(problems_add(problems, PROBLEM_FILE, NULL, 0, text_copy("the header"),
                                     "its checksum is wrong"),
                        "nothing is lost: the content files had the same, as the checksum proves");
    header_free(&header);
    setup_close(&setup);
    return status;
}

ExitStatus mend_world(const WorldChoice *choice, RowCounts *counts, Problems *problems,
                      Error *error) {
    char *path = text_format("%s/" WORLD_FILE, choice->folder);
    Database *database = schema_open(&world_schema, path, true, error);
    free(path);
    ExitStatus status = database ? mend_header(database, choice, problems, error) : EXIT_FAILED;
    if (status == EXIT_DONE) {
        Setup setup;
        status = setup_open(&setup, choice, SETUP_READ, error);
        if (status == EXIT_DONE && !mend_all(database, &setup, counts, problems, error)) {
            status = EXIT_FAILED;
        }
        setup_close(&setup);
    }
    database_close(database); /* last, as only the writer can fold the log into the file */
    return status;
}
