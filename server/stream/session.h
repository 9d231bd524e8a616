/* One client, from the end of its handshake: plain bytes in, plain bytes out. */
#pragma once

#include "base/allowances.h"
#include "server/game/verdict.h"
#include "server/stream/nearby.h"
#include "server/stream/view.h"

enum {
    CLIENT_MESSAGE_MAX = 1024,
    REQUESTS_WAITING_MAX = 256, /* past it, the client is dropped */
    REQUESTS_PER_TICK = 4,
};

typedef struct {
    Buffer frame;
    int64_t raw_size;
    uint64_t hash;
} PackedTable;

/* What all sessions share. */
typedef struct {
    Game *game;
    Watchers watchers;
    PackedTable block_table, item_table;
    uint64_t atlas_hash;
    Allowances new_names; /* by address */
    List heard;           /* the sessions with inputs or requests that have not been looked at */
    Figures figures;
    size_t next_to_refresh;
    Buffer scratch;
} Hub;

/* What each tick reads comes first, so that it is in few cache lines. */
typedef struct {
    Hub *hub;
    Player *player; /* from hello until it ends */
    bool ended;     /* once the control channel is drained, the connection should close */
    int request_count, requests_left, waited_ticks;
    int radii[FORM_COUNT];
    ListLink heard;
    Allowance messages, bytes;
    Inbox inbox;
    Outbox outbox;
    View view;
    Nearby nearby;

    void *remote; /* the network's own */
    uint8_t key[PLAYER_KEY_SIZE];
    char address[16]; /* without the port */
    List requests;
    int64_t last_request, sync_request;
    Allowance refusals, by_type[MESSAGE_WELCOME];
    Offered offered;
} Session;

/* `key` is proven. */
Session *session_create(Hub *hub, const uint8_t key[PLAYER_KEY_SIZE], const char *address);
void session_destroy(Session *session);

/* A packet's plain bytes. Whatever breaks the protocol ends the session, with the reason. */
void session_receive(Session *session, Channel channel, Bytes plain);
/* Counts a packet that was of no use, such as a late one, against the client's limits. */
void session_charge(Session *session, size_t size);
/* Adds chunks to the outbox until the world channel's backlog reaches `room`. */
void session_fill(Session *session, size_t room);
/* Tells the client why, and takes its player out of the game. */
void session_end(Session *session, VerdictMessage reason);
