/* What each mod keeps on blocks: data of its own, and timers. They are stored with the chunk under
 * the mod's name, whether or not it is there, and never sent. They go when the block is replaced by
 * one of another name. */
#pragma once

#include "protocol/voxel/cell_data.h"
#include "server/sim/change.h"

typedef enum { RECORDS_DATA, RECORDS_TIMERS, RECORDS_KINDS } RecordsKind;

/* For one mod and one kind. */
enum { MOD_RECORD_MAX = 4096, CHUNK_MOD_RECORDS_MAX = 4096, CHUNK_MOD_BYTES_MAX = 256 << 10 };

/* For each, the cell's chunk is loaded. The bytes are empty if there are none, and last until the
 * chunk next changes. */
Bytes mod_record(const Sim *sim, RecordsKind kind, const char *mod, BlockPos cell);
/* Empty data removes it, which is never refused. */
bool mod_record_check(const Sim *sim, RecordsKind kind, const char *mod, BlockPos cell, Bytes data,
                      Verdict *refusal);
/* It goes with the next commit. */
void mod_record_put(Sim *sim, RecordsKind kind, const char *mod, BlockPos cell, Bytes data);
/* For a rollback, which must not lose a lock: it may pass the mod's own limits. False if the chunk
 * has no room even so. */
bool mod_data_restore(Sim *sim, const char *mod, BlockPos cell, Bytes data);
/* Whether that edit removes the cell's records. */
bool mod_records_go(const Sim *sim, const CellEdit *edit);
/* Whose records of that kind the attachment holds, for cell_data_next; or NULL. */
const char *mod_of_records(const Attachment *attachment, RecordsKind kind);

/* In mod_timers.c. */

/* The mod hears `timer` once the world is that much older and the chunk ticks. A cell has one timer
 * for each mod, and 0 ticks remove it. */
bool mod_timer_set(Sim *sim, const char *mod, BlockPos cell, uint64_t ticks, Verdict *refusal);
/* The ticks that are left; -1 if there is no timer. */
int64_t mod_timer_left(const Sim *sim, const char *mod, BlockPos cell);
