/* Reads the rows of a SQLite file from its pages, trusting none of them. SQLite itself stops at the
 * first damaged page, and cannot reach the sound ones under it. The file must not be changing. */
#pragma once

#include "base/error.h"
#include "storage/repair/raw_record.h"

typedef struct {
    int file;
    size_t size, usable; /* of a page */
    uint32_t count;
    /* What the file's header says; all 0 if that is damaged. */
    uint32_t stated_count, application, format, first_free;
    uint8_t *is_placed; /* by page number: it is known to be in a table, or free */
} RawPages;

/* Both ends are included. */
typedef struct {
    int64_t first, last;
} KeyRange;

#define ALL_KEYS ((KeyRange){INT64_MIN, INT64_MAX})

/* It lasts for the call that it is passed to. */
typedef struct {
    int64_t key; /* its rowid */
    bool is_cut; /* its end lay on a page that is lost */
    RawValues values;
} RawRow;

typedef struct {
    void (*row)(void *context, const RawRow *row);
    /* Rows with these keys may be missing, as the page is as `cause` says. */
    void (*gap)(void *context, uint32_t page, KeyRange keys, const char *cause);
    void *context;
} RawVisitor;

enum { SCHEMA_ROOT = 1 };

/* The caller closes it, on failure too. */
bool raw_pages_open(RawPages *pages, const char *path, Error *error);
void raw_pages_close(RawPages *pages);

/* The table has rowids, as each of a world's does. */
void raw_pages_walk(RawPages *pages, uint32_t root, const RawVisitor *visitor);
/* Once every table has been walked: the rows on the pages that no walk could place. */
void raw_pages_strays(RawPages *pages, const RawVisitor *visitor);
