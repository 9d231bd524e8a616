/* The far tiles that one player sees: round them, those of each level within three of its own
 * spans. A tile's parent is always among them and is sent first, so the land is never without
 * cover. */
#pragma once

#include "base/allowance.h"
#include "protocol/wire/mailbox.h"
#include "server/far/far.h"

typedef struct {
    FarKey key;
    FarEntry *entry;
    uint64_t sent; /* the hash of what the client has, or 0 */
    int64_t distance;
} SeenTile;

/* A zeroed one has none. */
typedef struct {
    int32_t blocks, laid_blocks;
    Column centre;
    ARRAY(SeenTile) tiles; /* coarse first, and then near first */
    size_t next, asked;    /* in this round, the first that is not sent, and not asked for */
    uint64_t round_tick;   /* of the next round, which finds what has changed */
    int64_t request;       /* to confirm at the end of this round, or 0 */
    Allowance bytes;
} Horizon;

void horizon_set(Horizon *horizon, int32_t blocks, int64_t request);
/* Follows the player, and sends what is ready until the world channel's backlog reaches `room`.
 * `shared` is what all players may be sent. */
void horizon_send(Horizon *horizon, Sim *sim, Column place, Outbox *outbox, size_t room,
                  Allowance *shared);
void horizon_free(Horizon *horizon, Sim *sim);
