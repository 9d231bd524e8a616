#include "storage/tables/state_row.h"

#include "storage/db/audit.h"
#include "storage/tables/station_rows.h"

extern const Table state_table;

Clock state_read_clock(Database *database) {
    Clock clock = {0};
    for (Query query = query_table(database, &state_table); query_next(&query);) {
        clock.age = row_integer(&query, 0, (int64_t)1 << 52);
        clock.day_offset = row_integer(&query, 0, INT32_MAX);
    }
    return clock;
}

void state_write_clock(Database *database, Clock clock) {
    Query query = query_start(database, "UPDATE state SET age = ?, day_offset = ?");
    query_integer(&query, clock.age);
    query_integer(&query, clock.day_offset);
    query_run(&query);
}

int64_t state_chunk_count(Database *database) {
    return database_number(database, "SELECT chunk_count FROM state");
}

void state_recount_chunks(Database *database) {
    database_run(database, "UPDATE state SET chunk_count = (SELECT count(*) FROM chunks)");
}

static void check_state(Audit *audit, Query *query) {
    (void)query;
    state_read_clock(audit->database);
}

static void audit_state(Audit *audit) {
    if (audit_scan(audit, &state_table) && audit->rows == 0) {
        audit->key = 1;
        audit_refuse(audit, PROBLEM_ROW, "it is missing");
    }
}

/* A recipe under way must not wait for a tick that is years off. */
static void reset_clock(Mending *mending, Problem *problem) {
    mending_remove_row(mending, problem);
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

/* Counting the chunks at every start would take longer the more there are. */
const Table state_table = {
    "state",
    "id INTEGER PRIMARY KEY CHECK (id = 1),"
    "  chunk_count INTEGER NOT NULL DEFAULT 0, age INTEGER NOT NULL DEFAULT 0,"
    "  day_offset INTEGER NOT NULL DEFAULT 1000",
    "age, day_offset, chunk_count",
    "INSERT INTO state (id) VALUES (1);"
    "CREATE TRIGGER chunk_added AFTER INSERT ON chunks"
    "  BEGIN UPDATE state SET chunk_count = chunk_count + 1; END;"
    "CREATE TRIGGER chunk_removed AFTER DELETE ON chunks"
    "  BEGIN UPDATE state SET chunk_count = chunk_count - 1; END;",
    .witnesses = {{"state_witness", "age, day_offset, chunk_count"}},
    .since_format = 1,
    .check = check_state,
    .audit = audit_state,
    .loss = "the world's age and time of day start anew",
    .mend_row = reset_clock,
};
