#include "storage/tables/state_row.h"

Clock state_read_clock(Database *database) {
    Clock clock = {0};
    for (Query query = query_start_witnessed(
             database, "SELECT age, day_offset, chunk_count FROM state NOT INDEXED",
             "SELECT age, day_offset, chunk_count FROM state INDEXED BY state_witness");
         query_next(&query);) {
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
