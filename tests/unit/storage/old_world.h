/* Copies of the world that 0.1.0 saved, in temporary folders. */
#pragma once

#include "storage/db/audit.h"
#include "storage/db/schema.h"
#include "storage/tables/registry.h"
#include "tests/support/testing.h"

typedef struct {
    char top[64], folder[80], path[96]; /* the first holds the second, which holds the file */
} OldWorld;

OldWorld old_world_copy(void);
void old_world_remove(const OldWorld *world);

/* The caller frees it. Empty if there is no such file. */
Buffer file_bytes(const char *path);
/* Each fails the test if it cannot be done. */
Database *open_world(const char *path, bool writable);
void commit(Database *database);
/* On a connection of their own, which knows no schema. */
void run_sql(const char *path, const char *sql);
int64_t number_in(const char *path, const char *sql);
/* A line for each, and frees them. The text lasts until the next call. */
const char *problem_lines(Problems *problems);
/* What an audit finds, likewise. */
const char *problems_in(const char *path);
