/* All that storage needs to know of a table to create, check and repair it, and of a file's tables
 * as a whole. storage/tables/registry.h lists those of a world. */
#pragma once

#include "base/bytes.h"

typedef struct Audit Audit;
typedef struct Database Database;
typedef struct Mending Mending;
typedef struct Problem Problem;
typedef struct Query Query;

/* SQLite keeps no checksums, so one wrong bit in a table's tree can hide a row without any error.
 * A witness is an index, on pages of its own, of every column that no seal covers. */
typedef struct {
    /* It is created, unless SQLite makes one of that name for a primary key or unique column. */
    const char *index, *columns;
    /* Values for the remaining columns of a row that stands for a lost one; NULL if none does. */
    const char *other_columns;
    const char *if_unknown; /* the rows to add if some are lost, and their names too */
} Witness;

enum { WITNESSES_MAX = 6 };

/* Only the first three members are needed. */
typedef struct {
    const char *name;
    const char *definition; /* its columns, as in CREATE TABLE. It never changes once released */
    const char *columns;    /* that `check` and query_table read, first those of the witness */
    const char *more_sql;   /* that is run when it is created */
    Witness witnesses[WITNESSES_MAX];
    /* The first format whose files all have it. With 0, it is added to a world that lacks it. */
    int since_format;

    /* Reads a row as a server does. It fails the database, or calls audit_refuse, if it is wrong.
     */
    void (*check)(Audit *audit, Query *row);
    /* In place of audit_scan, for a table that is judged as a whole or with others. */
    void (*audit)(Audit *audit);
    /* A row as people know it, which the caller frees. Without it, "row 3 of NAME". */
    char *(*place)(int64_t key);

    /* For a table of a key and a sealed blob: whether they prove a stray row to be its own. */
    bool (*owns)(int64_t key, Bytes blob);
    const char *loss; /* what a repair says of a row that it removes, if not "it is left out" */
    /* Each is given the table's problems in turn: the first those of a row, in place of removing
     * it, and the second all, once every row is mended. */
    void (*mend_row)(Mending *mending, Problem *problem);
    void (*mend_after)(Mending *mending, Problem *problem);
} Table;

/* How the blobs of a table of a key and a blob changed after a format. */
typedef struct {
    int format; /* the last that had the old kind */
    const Table *table;
    /* Appends the new blob. False for any but a sound one of the old kind: that stays as it is. */
    bool (*convert)(Database *database, int64_t key, Bytes blob, Buffer *out);
} Conversion;

typedef struct {
    int format;
    const Table *const *tables;    /* ends with NULL */
    const Conversion *conversions; /* oldest first; ends with one without a table */
    int64_t (*read_age)(Database *database);
} Schema;

#define EACH_TABLE(table, schema)                                                                  \
    for (const Table *const *at_ = (schema)->tables, *table; /* NOLINT(bugprone-macro-*) */        \
         ((table) = *at_); at_++)
