/* Verifies a world file: its pages, every row of every table, and that the rows agree. It only
 * reads, and sees one moment of a world that is in use. */
#pragma once

#include "protocol/motion/space.h"
#include "storage/db/database.h"
#include "storage/db/problems.h"

typedef struct {
    int64_t chunks, machines, stations, players; /* rows that were read, sound or not */
} RowCounts;

/* Adds to `problems`. Returns whether the header is sound. */
bool audit_world(Database *database, RowCounts *counts, Problems *problems);

/* The rest is for the hooks of tables. */

/* How many ids the world has given out. */
typedef struct {
    size_t blocks, items;
} IdCounts;

struct Audit {
    Database *database;
    Problems *problems;
    RowCounts *counts;
    bool has_header;
    IdCounts ids;       /* the most that there can be, without a header */
    const Table *table; /* that is being read */
    int64_t key, rows;  /* the rowid of its row at hand, and how many came before it */
    void *context;      /* what an `audit` hook shares with the checks that it runs */
};

/* Calls `check` for each row, and returns whether it reached the end. */
bool audit_scan(Audit *audit, const Table *table);
/* The `audit` hook of a table that another's has read. */
void audit_skip(Audit *audit);
/* Each adds a problem: with the row at hand, and with no row. The second takes NULL for none. */
void audit_refuse(Audit *audit, ProblemKind kind, const char *cause);
void audit_refuse_file(Audit *audit, const char *place, const char *cause);
/* The cause to give for a sealed blob that cannot be read. */
const char *audit_blob_damage(Bytes blob, int64_t seal_key);

/* A repair of a new file, inside a transaction. */
struct Mending {
    Database *database;
    IdCounts ids;
    Vector spawn;         /* where a player who starts anew stands */
    bool has_skipped_ids; /* of lost players */
};

void mending_remove_row(Mending *mending, const Problem *problem);
