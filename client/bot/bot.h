/* One headless player, who does one thing at a time and keeps the connection alive meanwhile. */
#pragma once

#include "client/bot/output.h"

/* Older lines of chat, and older titles, are dropped. */
enum { HEARD_MAX = 256 };
enum { ARRIVAL_PATIENCE_MS = 30000 };

/* A server in the bot's own process, whose ticks are the bot's time. */
typedef struct {
    void (*tick)(void *context); /* also serves each of its bots */
    void *context;
    uint64_t now_ms;
} BotHost;

typedef struct {
    HamletClient *client;
    bool closed;
    int block_radius; /* as the user asked for it; the bot itself needs 1 */

    HamletEvent verdict; /* the latest */
    int64_t saved, synced, far_synced;
    json_t *heard, *titles; /* the second is NULL while there are none */

    int mesh_radius;
    HamletEvent transfer; /* the latest, until a line has shown it */
    bool is_to_follow;

    int buttons;
    bool flying;
    double yaw;
    uint64_t steps, next_step_ms;
    const BotHost *host; /* NULL for a server elsewhere */
} Bot;

/* Takes the client. */
Bot bot_of(HamletClient *client);
void bot_free(Bot *bot);

uint64_t now_ms(void);
uint64_t bot_now_ms(const Bot *bot);

/* Moves if a step is due, and takes what has arrived. Returns whether anything happened. */
bool bot_serve(Bot *bot);
/* Waits a moment for the server, or for `descriptor` unless it is -1, and moves when a step is due.
 * Returns whether the descriptor is readable. */
bool bot_wait(Bot *bot, int descriptor);

/* Each returns NULL, or the failure. */
json_t *bot_join(Bot *bot);
/* For the verdict, and for a change to be saved. */
json_t *bot_await(Bot *bot, int64_t request);
json_t *bot_sync(Bot *bot);
json_t *bot_set_view(Bot *bot, int block_radius, int mesh_radius);
json_t *bot_set_horizon(Bot *bot, int blocks);
/* Changes over to the world of a transfer, if one has succeeded. Call it between requests. */
json_t *bot_follow(Bot *bot);

/* The reply to a request that has nothing to tell but its outcome. */
json_t *plain_outcome(Bot *bot, int64_t request);
