/* Verifies a world file: its pages, every row, and that the rows agree. It only reads, and sees one
 * moment of a world that is in use. */
#pragma once

#include "storage/db/database.h"
#include "storage/db/problems.h"

typedef struct {
    int64_t chunks, machines, stations, players; /* rows that were read, sound or not */
} RowCounts;

/* Adds to `problems`. Returns whether the header is sound. */
bool audit_world(Database *database, RowCounts *counts, Problems *problems);
