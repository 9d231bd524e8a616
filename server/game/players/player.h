/* A player who is online. */
#pragma once

#include "protocol/wire/language.h"
#include "server/access/accounts.h"
#include "server/sim/events.h"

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

/* What each tick reads comes first, so that it is in few cache lines. */
typedef struct Player {
    Entity entity; /* its chunk is the player's anchor */
    Account *account;
    struct Session *session; /* the stream's own */
    /* Tells the client the player's state, in order with the chunks, and for certain. */
    void (*correct)(struct Player *player);

    /* The anchor, and the chunks over a border that was crossed less than half a chunk back. What
     * ticks and what is seen lie round all of them, so that going to and fro changes neither. */
    ChunkRect recent;
    bool has_ground; /* the anchor's area is known to be loaded, and so stays */
    bool held;       /* in place, until the ground is loaded */
    bool state_changed;
    bool moved_early; /* it took all its steps of the last tick ahead of that tick */
    bool drifting;    /* the last step without input moved the player */
    bool in_stride;   /* the last input moved the player, so its client has more to send */
    bool told_to_wait;
    bool flying;
    bool sent_new_input, sent_old_input; /* since the last tick; an old one was taken before */

    int input_first, input_count;
    int64_t last_queued, last_input; /* each counts skipped inputs too */
    int64_t resync_input;            /* all are skipped until the client hears of it; 0 if none */
    int resync_hold_ticks;           /* for which it is still to be told that it is held */
    int step_credit, steps_since_tick, silent_ticks, steps_owed_in_air;
    int backlog_ticks;      /* for which more inputs have waited than there is credit for */
    int request_wait_ticks; /* for which inputs have waited for a request */
    int64_t last_answered;  /* request */
    QueuedInput inputs[INPUT_QUEUE_MAX];

    Language language;
    uint64_t serial;        /* tells this connection from the account's others */
    uint32_t displacements; /* how often they have been put somewhere */
    Vector landing;         /* where they came down after the last of those */
    bool was_put_at_spawn;  /* by that */
    Footprint trail[TRAIL_LENGTH];
    int64_t last_acted_input;
} Player;

static inline void player_prefetch(const Player *player) {
    memory_prefetch(player, offsetof(Player, inputs[2]));
}

/* NULL while it is offline. */
static inline Player *account_player(const Account *account) {
    return account->entity ? LIST_OWNER(account->entity, Player, entity) : NULL;
}

static inline bool player_is_creative(const Player *player) {
    return player->account->mode == MODE_CREATIVE;
}

static inline bool player_may_fly(const Player *player) {
    return player_is_creative(player) || player->entity.is_spectator;
}

/* A line of chat from the server. */
static inline void player_notify(const Sim *sim, const Player *player, const char *text) {
    events_report(sim, (Event){EVENT_NOTICE, player->account->id, .text = text}, NULL);
}
