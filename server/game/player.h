/* A player who is online. */
#pragma once

#include "protocol/motion/step.h"
#include "protocol/wire/mailbox.h"
#include "server/game/roster.h"

/* When it is full, newer inputs are ignored until there is room; clients send them again. */
enum { INPUT_QUEUE_MAX = 64, TRAIL_LENGTH = 64 };

typedef struct {
    int64_t number;
    Input input;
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

typedef struct Player {
    Account *account;
    Outbox *outbox;
    void *session; /* the stream's own */

    Motion motion;
    Look look;
    bool held;       /* in place, until the ground is loaded */
    bool displaced;  /* must be lifted out of any blocks once it is */
    ChunkPos anchor; /* the middle of the chunks that the player keeps loaded */
    bool state_changed;
    int64_t state_serial;

    QueuedInput inputs[INPUT_QUEUE_MAX];
    int input_first, input_count;
    int64_t last_queued, last_input;
    int step_credit, silent_ticks, steps_owed_in_air;
    Footprint trail[TRAIL_LENGTH];
    int64_t last_acted_input;

    Unconfirmed unconfirmed[2]; /* for the commit in flight and the next; ticket 0 is none */
    uint64_t chat_spent_until;  /* a tick */
} Player;
