/* The creatures that players have changed, and those of the seed that are dead. */
#pragma once

#include "protocol/motion/space.h"
#include "protocol/wire/creatures.h"
#include "protocol/wire/trades.h"
#include "storage/db/row_changes.h"

/* Above any player's id, and below any seed. */
enum { CREATURE_IDS_FROM = 1 << 29, CREATURE_IDS_END = 1 << 30 };

/* Ticks are of the world's age. */
typedef struct {
    int64_t seed; /* its place among those that come from the world's seed, or 0 */
    int health;
    char name[CREATURE_NAME_MAX + 1]; /* that a player gave it */
    BlockPos home;                    /* that it stays near; of a villager, its bed */
    uint64_t grown_tick;              /* until which it is young */
    uint64_t fertile_tick;            /* from which it can breed again */
    bool is_shorn;
    uint32_t leader;            /* the player whose lead it wears, or 0 */
    uint32_t keeper;            /* the player who named or bred it, or 0 */
    uint64_t trade_tick;        /* of the last trade */
    uint8_t traded[TRADES_MAX]; /* how often each was made on that day */
    uint64_t serial; /* by which the history knows it, through restarts and revivals; or 0 */
} CreatureState;

typedef struct {
    int64_t key;        /* its seed, or else its id */
    uint64_t died_tick; /* 0 while it lives; else nothing more is known */
    char kind[BLOCK_WORD_MAX + 1], variant[BLOCK_WORD_MAX + 1];
    Vector feet;
    uint16_t yaw;
    CreatureState state;
    Bytes data; /* that mods keep with it; borrowed, and only in its own row */
} CreatureRow;

void creature_encode(const CreatureRow *row, Buffer *out);
/* Takes untrusted bytes, and fills in all but the key and the seed. */
bool creature_decode(Bytes bytes, CreatureRow *row);

void creature_row_put(RowChanges *changes, const CreatureRow *row);
void creature_row_remove(RowChanges *changes, int64_t key);
/* Calls `take` for each. Of a damaged row it gets only the key and the seed. */
void creature_rows_read(Database *database,
                        void (*take)(void *context, const CreatureRow *row, bool is_sound),
                        void *context);
