/* What players have changed, for `history` and `rollback`. A row commits with its change. */
#pragma once

#include "storage/tables/history_record.h"

/* A place in the order of a search, which is by time and then by id. */
typedef struct {
    int64_t time, id;
} HistoryCursor;

/* Areas of up to this radius are found through an index; larger ones only narrow a search. */
enum { HISTORY_INDEXED_RADIUS = 1024 };

typedef struct {
    int64_t author; /* with 0, every player, but no rollback */
    int64_t since;
    BlockPos low, high; /* in x and z, if it has an area */
    int64_t most;       /* rows for one call */
    bool has_area, skips_undone;
    unsigned kinds;       /* a bit for each; with 0, all */
    HistoryCursor cursor; /* only older rows are found; with an id of 0, all */
} HistoryFilter;

/* Inside a transaction. Appends the next rows, newest first, and moves the cursor past them.
 * Returns false once there are no more, or on an error. A call does a bounded amount of work, so
 * it may find few rows or none, and still return true. A whole search costs in proportion to the
 * rows since that time which pass the narrowest of author, area and kinds. */
bool history_rows_find(Database *database, HistoryFilter *filter, HistoryEntries *entries);
/* Likewise. All rows of a cell, rollbacks' too, with a higher id and not undone; highest first. */
void history_rows_after(Database *database, BlockPos block, int64_t id, HistoryEntries *entries);

/* Inside a transaction. Newest first, and without mods' data. */
void history_rows_at(Database *database, BlockPos block, int64_t most, HistoryEntries *entries);

void history_row_add(RowChanges *changes, const HistoryEntry *entry);
/* Replaces the newest row of the entry's cell, which has its time and author. */
void history_row_rewrite(RowChanges *changes, const HistoryEntry *entry);
/* The chunk's rows that are marked as undone by `from`, or with 0 not at all, get the mark `to`. */
void history_rows_remark_chunk(RowChanges *changes, ChunkPos position, int64_t from, int64_t to);
void history_row_mark_undone(RowChanges *changes, int64_t id, int64_t rollback);
void history_rows_unmark(RowChanges *changes, int64_t player, int64_t rollback);
/* Each removes up to `most` rows from before that time: anyone's, or an author's oldest. */
void history_rows_expire(RowChanges *changes, int64_t before, int64_t now, int64_t most);
void history_rows_trim(RowChanges *changes, int64_t author, int64_t before, int64_t most);

typedef struct {
    int64_t author, rows, old_rows;
} AuthorCount;

/* A count of each author's rows, made in parts. Set the first member in a zeroed one. */
typedef struct {
    int64_t old_before;
    ARRAY(AuthorCount) authors;
    int64_t last_time; /* that was counted, of the last author */
} HistoryCensus;

/* Inside a transaction. Does a bounded part of it, and returns whether more is left. */
bool history_rows_count(Database *database, HistoryCensus *census);
/* Likewise, but at once: there are no more rows than this. */
int64_t history_rows_at_most(Database *database);
/* Likewise. The time of the row that was added last; false if there is none. */
bool history_rows_newest_time(Database *database, int64_t *time);
