/* The damage that has been met in the world file. Each row is logged and counted once, however
 * often it is read. Call from the loop thread. */
#pragma once

#include "base/error.h"
#include "base/map.h"

/* Past this many, rows are counted each time that they are met, and not logged. */
enum { DAMAGE_REMEMBERED_MAX = 65536 };

/* A zeroed one is empty. */
typedef struct {
    Map met; /* a set of hashes */
    uint64_t count;
} Damage;

/* The line names the row, and says what follows from it. It is the same each time. */
void damage_report(Damage *damage, const char *format, ...) PRINTF_LIKE(2);
void damage_free(Damage *damage);
