/* A player who is online. */
#pragma once

#include "base/allowance.h"
#include "protocol/wire/mailbox.h"
#include "protocol/wire/records.h"
#include "server/game/roster.h"

/* When the queue is full, newer inputs are skipped. */
enum { INPUT_QUEUE_MAX = 64, TRAIL_LENGTH = 64 };

typedef struct {
    int64_t number;
    SentInput sent;
} QueuedInput;

/* Where an input left the player. */
typedef struct {
    int64_t input;
    uint64_t tick;
    Vector feet;
} Footprint;

/* The requests up to `request` are saved once commit number `ticket` is. */
typedef struct {
    uint64_t ticket;
    int64_t request;
} Unconfirmed;

typedef struct {
    BlockPos cell;
    BlockId block;
    ItemId item;
    uint64_t started_tick; /* 0 if there is none */
} Dig;

typedef struct {
    BlockPos part;                        /* that was used to open it */
    Look look;                            /* that opened it */
    uint64_t station;                     /* its serial; 0 if none is open */
    uint64_t told_station, told_revision; /* what the client has */
} Window;

/* What each tick reads comes first, so that it is in few cache lines. */
typedef struct Player {
    Account *account;
    Outbox *outbox;
    void *session; /* the stream's own */

    Motion motion;
    Look look;
    ChunkPos anchor; /* the chunk under the feet */
    /* The anchor, and the chunks over a border that was crossed less than half a chunk back. What
     * ticks and what is seen lie round all of them, so that going to and fro changes neither. */
    ChunkRect recent;
    bool has_ground; /* the anchor's area is known to be loaded, and so stays */
    bool held;       /* in place, until the ground is loaded */
    bool displaced;  /* must be lifted out of any blocks once it is */
    bool state_changed;
    bool drifting;  /* the last step without input moved the player */
    bool in_stride; /* the last input moved the player, so its client has more to send */
    bool told_to_wait;
    bool flying, inventory_told;
    bool sent_new_input, sent_old_input; /* since the last tick; an old one was taken before */
    bool has_dropped; /* at `dropped_at`, not to be picked up before stepping away */
    int64_t state_serial;

    int input_first, input_count;
    int64_t last_queued, last_input; /* each counts skipped inputs too */
    int64_t resync_input;            /* all are skipped until the client hears of it; 0 if none */
    int resync_hold_ticks;           /* for which it is still to be told that it is held */
    int step_credit, steps_since_tick, silent_ticks, steps_owed_in_air;
    int backlog_ticks;      /* for which more inputs have waited than there is credit for */
    int request_wait_ticks; /* for which inputs have waited for a request */
    int64_t last_answered;  /* request */
    BlockPos dropped_at;
    Window window;

    uint64_t serial; /* tells this connection from the account's others */
    Dig dig;
    Unconfirmed unconfirmed[2]; /* for the commit in flight and the next; ticket 0 is none */
    ListLink awaiting_save;
    QueuedInput inputs[INPUT_QUEUE_MAX];
    Footprint trail[TRAIL_LENGTH];
    int64_t last_acted_input;
} Player;

/* Online or not. */
static inline Vector account_feet(const Account *account) {
    return account->player ? account->player->motion.feet : account->row.feet;
}
