#include "server/tools/mend.h"

#include <inttypes.h>
#include <sodium.h>

#include "server/access/spawn.h"
#include "server/game/items/ground.h"
#include "server/world/setup.h"
#include "storage/db/folder.h"
#include "storage/schema.h"
#include "storage/tables/header_rows.h"
#include "storage/tables/key_value_rows.h"

/* More ids than the rows on lost pages can have had. */
enum { IDS_SKIPPED = 1000000 };

typedef struct {
    Database *database;
    Setup setup;
    IdCounts ids;
    Error *error;
    bool failed;
} Mending;

static bool is_of(const Problem *problem, const char *tables) {
    return *problem->table && text_has_word(tables, problem->table);
}

static void remove_row(Database *database, const Problem *problem) {
    database_run_format(database, "DELETE FROM %s WHERE rowid = %lld", problem->table,
                        (long long)problem->key);
}

/* Leaving it out would lift a ban, or open an area or a private server. */
static void mark_rule(Database *database, Problem *problem) {
    RowChanges changes = {0};
    Query query = query_start(database, "SELECT kind, name FROM rules WHERE rowid = ?");
    query_integer(&query, problem->key);
    while (query_next(&query)) {
        Bytes kind = row_blob(&query), name = row_blob(&query);
        if (kind.size && name.size && text_is_printable((const char *)kind.data, kind.size) &&
            text_is_printable((const char *)name.data, name.size)) {
            query.read = 0;
            const char *kind_text = row_text(&query);
            key_value_row_set(&changes, kind_text, row_text(&query), VALUE_DAMAGED);
            problem_set_outcome(problem, "it is marked as damaged, and what it guarded stays "
                                         "closed: see the command damage list");
        }
    }
    remove_row(database, problem);
    row_changes_write(database, &changes);
    row_changes_free(&changes);
}

/* They start again at the spawn, with nothing. */
static void write_new_player(Mending *mending, PlayerRow known) {
    PlayerRow row = {known.id, .feet = feet_above(generator_spawn(mending->setup.generator))};
    memcpy(row.name, known.name, sizeof row.name);
    memcpy(row.key, known.key, sizeof row.key);
    player_row_write(mending->database, &row);
}

static void reset_player(Mending *mending, Problem *problem) {
    Query query =
        query_start(mending->database, "SELECT id, name, key, record FROM players WHERE id = ?");
    query_integer(&query, problem->key);
    PlayerRow row = {0};
    while (problem->key >= 1 && problem->key <= INT32_MAX && query_next(&query)) {
        row = player_row_take(&query, mending->ids.items);
    }
    remove_row(mending->database, problem);
    bool keeps_name = player_name_is_valid(row.name);
    if (!keeps_name) {
        text_print(row.name, sizeof row.name, "lost-%" PRIu32, row.id);
    }
    if (row.id && sodium_is_zero(row.key, sizeof row.key)) {
        write_new_player(mending, row);
        problem_set_outcome(problem,
                            "only their name is left, and the command reset gives it back to them");
    } else if (row.id) {
        write_new_player(mending, row);
        problem_set_outcome(
            problem, "they keep their key and %s %s; their place, mode, role and items are lost",
            keeps_name ? "the name" : "are now called", row.name);
    }
}

/* Other tables may still name a lost player's id, and a newcomer must not inherit what they say.
 * Ids follow the highest, so a row far above them does it. No handshake can prove a key of 0. */
static void skip_player_ids(Mending *mending, Problem *problem) {
    int64_t last = database_number(mending->database, "SELECT ifnull(max(id), 0) FROM players");
    PlayerRow row = {(uint32_t)MIN_OF(last + IDS_SKIPPED, INT32_MAX / 2)};
    text_print(row.name, sizeof row.name, "lost-%" PRIu32, row.id);
    if (row.id > last) {
        write_new_player(mending, row);
        problem_set_outcome(problem, "%s; a player called %s keeps lost ids from being used again",
                            problem->outcome, row.name);
    }
}

/* A recipe under way must not wait for a tick that is years off. */
static void reset_clock(Mending *mending) {
    Clock clock = {0};
    for (Query query = query_start(mending->database, "SELECT key, record FROM stations");
         query_next(&query);) {
        StationRow row;
        int64_t key = row_integer(&query, INT64_MIN, INT64_MAX);
        if (station_row_decode(key, row_blob(&query), mending->ids.items, &row)) {
            clock.age = MAX_OF(clock.age, row.finish_tick);
        }
    }
    database_run(mending->database, "INSERT INTO state (id) VALUES (1)");
    state_write_clock(mending->database, clock);
}

static void mend_row(Mending *mending, Problem *problem) {
    problem_set_outcome(problem, "%s",
                        is_of(problem, "chunks")     ? "it goes back to generated land"
                        : is_of(problem, "machines") ? "it comes apart into its blocks"
                        : is_of(problem, "stations") ? "the items in it are lost"
                        : is_of(problem, "state")    ? "the world's age and time of day start anew"
                                                     : "it is left out");
    if (is_of(problem, "players")) {
        reset_player(mending, problem);
        return;
    }
    if (is_of(problem, "rules")) {
        mark_rule(mending->database, problem);
        return;
    }
    remove_row(mending->database, problem);
    if (is_of(problem, "state")) {
        reset_clock(mending);
    }
}

static void mend_rows(Mending *mending, Problems *problems) {
    Problem *lost_players = NULL;
    database_begin(mending->database);
    ARRAY_EACH (i, problems) {
        Problem *problem = &problems->items[i];
        if (problem->kind == PROBLEM_ROW) {
            mend_row(mending, problem);
        } else if (problem->kind == PROBLEM_COUNT && problem->key > 0) {
            problem_set_outcome(problem,
                                "%" PRId64 " chunks are lost, and go back to generated land",
                                problem->key);
        } else if (problem->kind == PROBLEM_COUNT) {
            problem_set_outcome(problem, "it is corrected");
        } else if (problem->kind == PROBLEM_GAP && is_of(problem, "players")) {
            lost_players = problem;
        } else if (is_of(problem, "profile profile_files blocks items")) {
            problem_set_outcome(problem, "nothing is lost: the header has its checksum again");
        }
    }
    if (lost_players && lost_players->outcome) {
        skip_player_ids(mending, lost_players);
    }
    database_run(mending->database, "UPDATE state SET chunk_count = (SELECT count(*) FROM chunks)");
    mending->failed = !database_end(mending->database, mending->error);
}

static StationRow take_station(Mending *mending, const Problem *problem) {
    StationRow row = {0};
    Query query = query_start(mending->database, "SELECT record FROM stations WHERE key = ?");
    query_integer(&query, problem->key);
    while (query_next(&query)) {
        if (!station_row_decode(problem->key, row_blob(&query), mending->ids.items, &row)) {
            database_fail(mending->database, "%s has changed", problem->place);
        }
    }
    remove_row(mending->database, problem);
    return row;
}

/* Leaves a station's items on the ground, as digging it would. */
static void spill(Mending *mending, Problem *problem) {
    BlockPos at = block_of_key(problem->key);
    ChunkPos position = chunk_containing(at);
    StoredChunk stored;
    if (chunk_row_read(mending->database, position, mending->ids, &stored, mending->error)) {
        stored.chunk =
            stored.chunk ? stored.chunk : generate_chunk(mending->setup.generator, position);
        int cell = ground_resting_cell(&mending->setup.content.blocks, stored.chunk, cell_of(at));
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
        mending->failed = !database_end(mending->database, mending->error);
    } else {
        mending->failed = true;
    }
    stored_chunk_free(&stored);
}

static bool mend_all(Mending *mending, RowCounts *counts, Problems *problems) {
    audit_world(mending->database, counts, problems);
    mend_rows(mending, problems);
    for (size_t i = 0; i < problems->count && !mending->failed; i++) {
        if (problems->items[i].kind == PROBLEM_HOMELESS) {
            spill(mending, &problems->items[i]);
        }
    }
    Problems left = {0};
    if (!mending->failed) {
        audit_world(mending->database, counts, &left);
    }
    bool sound = left.count == 0 || FAIL(mending->error, "the repair did not mend %s: %s",
                                         left.items[0].place, left.items[0].cause);
    problems_free(&left);
    return sound && !mending->failed;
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
    problem_set_outcome(problems_add(problems, PROBLEM_FILE, "", 0, text_copy("the header"),
                                     "its checksum is wrong"),
                        "nothing is lost: the content files had the same, as the checksum proves");
    header_free(&header);
    setup_close(&setup);
    return status;
}

ExitStatus mend_world(const WorldChoice *choice, RowCounts *counts, Problems *problems,
                      Error *error) {
    char *path = text_format("%s/" WORLD_FILE, choice->folder);
    Mending mending = {schema_open(path, true, error), .error = error};
    free(path);
    ExitStatus status =
        mending.database ? mend_header(mending.database, choice, problems, error) : EXIT_FAILED;
    if (status == EXIT_DONE) {
        status = setup_open(&mending.setup, choice, SETUP_READ, error);
        /* The content may have more ids than the world has given out; no sound row has those. */
        mending.ids =
            (IdCounts){mending.setup.content.blocks.count, mending.setup.content.items.count};
        if (status == EXIT_DONE && !mend_all(&mending, counts, problems)) {
            status = EXIT_FAILED;
        }
        setup_close(&mending.setup);
    }
    database_close(mending.database); /* last, as only the writer can fold the log into the file */
    return status;
}
