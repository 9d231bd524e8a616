/* The one row about the world as a whole. These belong inside a transaction. */
#pragma once

#include "storage/db/database.h"

typedef struct {
    int64_t age;        /* in ticks */
    int64_t day_offset; /* the time of day is the age plus this */
} Clock;

Clock state_read_clock(Database *database);
void state_write_clock(Database *database, Clock clock);
int64_t state_chunk_count(Database *database);
/* For a repair. Otherwise triggers keep the count. */
void state_recount_chunks(Database *database);
