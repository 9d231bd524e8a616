/* What is wrong with a world file: where, why, and what a repair did about it. */
#pragma once

#include "base/text.h"
#include "storage/db/table.h"

typedef enum {
    PROBLEM_FILE,     /* no row is to blame */
    PROBLEM_GAP,      /* rows of the table could not be read */
    PROBLEM_WITNESS,  /* the table and its witness disagree */
    PROBLEM_ROW,      /* the row with this key cannot stay as it is */
    PROBLEM_HOMELESS, /* a station is sound, but its chunk or its machine is gone */
    PROBLEM_COUNT,    /* the stored count of chunks is wrong, and `key` too high */
} ProblemKind;

/* Owns its texts, which are printable. */
struct Problem {
    ProblemKind kind;
    const Table *table; /* NULL for the file */
    int64_t key;
    char *place, *cause, *outcome; /* the last is NULL until a repair sets it */
};

typedef ARRAY(Problem) Problems;

/* Takes `place`. The result lasts until the next is added. */
Problem *problems_add(Problems *problems, ProblemKind kind, const Table *table, int64_t key,
                      char *place, const char *cause);
void problem_set_outcome(Problem *problem, const char *format, ...) PRINTF_LIKE(2);
void problems_free(Problems *problems);

/* A row as people know it: "chunk 3,-1", "the machine at 8 5 7". The caller frees it. */
char *row_place(const Table *table, int64_t key);
