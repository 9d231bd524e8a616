/* One SQLite connection, for one thread at a time.
 * Work is done in transactions. The first error sticks and makes later calls do nothing, so code
 * runs straight through and learns the outcome from database_end. */
#pragma once

#include <sqlite3.h>

#include "base/compress.h"
#include "base/error.h"
#include "base/map.h"
#include "protocol/voxel/items.h"
#include "storage/db/file_watch.h"
#include "storage/db/table.h"

#define REPAIR_ADVICE "hamlet check --repair saves what it can"

struct Database {
    sqlite3 *sqlite;
    char *path;
    FileWatch *watch; /* of the one that writes a world; else NULL */
    const Schema *schema;
    int format; /* of the file */
    bool lacks_witnesses, lacks_tables;
    /* If these are set, an id that has a successor in them is read as that. */
    const BlockTable *blocks;
    const ItemTable *items;
    Map statements; /* by the address of their text */
    Compressor compressor;
    Buffer scratch;
    bool failed;
    Error error;
    int result; /* SQLite's, of the last error */
};

struct Query {
    Database *database;
    sqlite3_stmt *statement, *witness;
    int bound, read;
};

/* The path in a form that SQLite cannot take for a URI. The caller frees it. */
char *database_plain_path(const char *path);

/* Only one connection to a world may be writable. */
Database *database_open(const char *path, bool writable, Error *error);
/* An empty one, in memory. */
Database *database_open_in_memory(void);
/* Takes NULL too. */
void database_close(Database *database);

void database_begin(Database *database);
/* Commits, or after any error rolls back and returns false. The connection is then usable again. */
bool database_end(Database *database, Error *error);
/* For what is wrong with the file's contents. */
void database_fail(Database *database, const char *format, ...) PRINTF_LIKE(2);
/* Whether the last error came from the file's contents, and not from the system. */
bool database_found_damage(const Database *database);
/* For reading on past damage: forgets the error, and returns its cause, or NULL if there was none.
 * That lasts until the next error. */
const char *database_take_failure(Database *database);
/* Runs any number of statements that take no values. */
void database_run(Database *database, const char *sql);
/* The same. The arguments are names from our own code, never what was stored or typed. */
void database_run_format(Database *database, const char *format, ...) PRINTF_LIKE(2);
/* The single number that `sql`, a literal, yields. */
int64_t database_number(Database *database, const char *sql);

/* Whether the file has a table or an index of that name. */
bool database_has(Database *database, const char *name);
/* Copies the world as of one moment into an empty file, which it does not sync. Call it outside a
 * transaction. The writer never waits for it. */
bool database_copy(Database *database, const char *to, Error *error);

/* `sql` is a literal. Values are bound in order, and must last until the query ends. */
Query query_start(Database *database, const char *sql);
/* `witness_sql` reads the same rows, in the same order, from a table's witness alone. It takes the
 * same values, which are integers, and yields the first columns of `sql`. Any difference is an
 * error. */
Query query_start_witnessed(Database *database, const char *sql, const char *witness_sql);
/* The `columns` of all of a table's rows, in the order of their rowids. It is witnessed, if the
 * table has a witness. */
Query query_table(Database *database, const Table *table);
/* For a statement about a table, made of names from our own code. It is prepared once for each
 * `identity`, an address that stands for that statement alone. */
Query query_start_format(Database *database, const void *identity, const char *format, ...)
    PRINTF_LIKE(3);
void query_integer(Query *query, int64_t value);
void query_text(Query *query, const char *text);
void query_blob(Query *query, Bytes bytes);
/* Call until it is false, which ends the query. */
bool query_next(Query *query);
/* Ends it before its last row. */
void query_stop(Query *query);
/* For a statement that yields no rows. */
void query_run(Query *query);

/* The row's columns, in order. Texts and blobs last until the next row. */
int64_t row_integer(Query *query, int64_t min, int64_t max);
const char *row_text(Query *query);
Bytes row_blob(Query *query);
/* A blob of exactly `size` bytes. */
void row_fixed(Query *query, void *out, size_t size);
