/* A modelled network between one actor and the rig's server, with delay, loss and outages. */
#pragma once

#include "tests/unit/play/rig.h"

typedef struct {
    int tick;
    int resend_ticks; /* if it is lost */
    Buffer bytes;
} Packet;

/* One direction. A lost reliable packet comes again, and holds up those behind it. */
typedef struct {
    ARRAY(Packet) channels[CHANNEL_COUNT];
    bool is_cut;
} Way;

typedef enum { CUT_BOTH, CUT_UP, CUT_DOWN, SERVER_STALLS, CLIENT_STALLS, TROUBLE_COUNT } Trouble;

typedef struct {
    Actor *actor;
    int one_way_ticks, loss_percent;
    int resend_ticks_max; /* up to which the wait doubles */
    uint64_t random;
    Way up, down;
    bool server_is_stalled, client_is_stalled;
    int tick, missed_ticks;
    int refusals, changes;
    int held_ticks;         /* as the client sees it; a skip shows as this, not as a correction */
    int64_t answered;       /* request */
    ARRAY(int64_t) refused; /* requests */
} Path;

/* Takes the actor's bytes over from the rig. The path has no loss. */
Path path_open(Actor *actor, int one_way_ticks);
/* The actor leaves. */
void path_close(Path *path);
/* TROUBLE_COUNT is none. */
void path_set_trouble(Path *path, Trouble trouble);
/* 50 ms pass, and the server ticks unless it is stalled. After a stall it makes up a few ticks. */
void path_tick(Path *path);
