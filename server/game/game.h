/* The rules and all their state. It knows no socket and no clock: messages go to players' outboxes,
 * and time passes when game_tick is called. Call from the loop thread. */
#pragma once

#include "server/content/network.h"
#include "server/game/events.h"
#include "server/game/player.h"
#include "server/world/edits.h"
#include "storage/tables/forceload_rows.h"
#include "storage/tables/history_rows.h"

enum { READ_RETRY_TICKS = 5 * TICKS_PER_SECOND, TIMER_LISTS = 1024, DAY_SECONDS = 86400 };

/* One commit is in flight at a time. Commits are numbered from 1. */
typedef struct {
    Writer *writer;
    SaveBatch batch;
    RowChanges changes;  /* for the next batch */
    size_t stored_bytes; /* that plugins have added to those */
    bool in_flight;
    bool wanted;    /* something outside the chunks should not wait */
    bool probe_due; /* nothing has shown lately that the files are in place */
    uint64_t started, committed;
    List awaited_by; /* the players with requests to confirm */
    bool failing;
    bool is_lost; /* the files are, so it fails for good */
    uint64_t retry_tick;
    Error failure;
    int64_t chunks_stored, held_log_bytes;
} Saving;

typedef struct {
    ChunkPos position;
    uint32_t holds;
    ListLink loading; /* until it starts to tick */
    ListLink flowing; /* while it has water to move, at `flow_tick` */
    uint64_t flow_tick;
} TickingChunk;

typedef struct {
    bool flows;
    uint8_t *states;    /* of each block id */
    BlockId blocks[18]; /* of each state */
    List flowing;       /* in the order in which they are due */
} Water;

/* A plugin's. */
typedef struct {
    char name[BLOCK_WORD_MAX + 1], help[128];
    Role role;
} AddedCommand;

typedef struct {
    const Setup *setup;
    const Settings *settings;
    const Content *content;
    World *world;
    Space space;
    Roster roster;
    ARRAY(Player *) players;
    Saving saving;
    ARRAY(struct Ban *) bans;
    ARRAY(struct ProtectedArea *) areas;
    Map areas_by_square;
    struct json_t *rules; /* the others, by kind and then by name */
    int64_t author;       /* of what is being changed, for the history; 0 for none */
    HistoryEntries deeds; /* of that author, until they are rows */
    int64_t now;          /* the Unix time, which whoever calls game_tick keeps up to date */
    uint64_t joins;
    /* Runs a player's /command. It is called in each tick until it returns true, with the verdict.
     */
    bool (*run_command)(void *context, Player *player, const char *line, VerdictMessage *verdict);
    void *command_context;
    Events events;
    ARRAY(AddedCommand) added_commands;
    /* Takes the events' context. `caller` is NULL for the console. */
    struct json_t *(*run_added_command)(void *context, const char *name, const Account *caller,
                                        const char *text);
    Network network;
    KeyPair key; /* this server's */
    Map ticking;
    List loading;
    ChunkList forced;
    Water water;
    List timers[TIMER_LISTS]; /* of stations, by their due tick */
    uint64_t tick;            /* the world's age */
    int64_t day_offset;
    uint64_t random;
    Column spawn; /* the generator's */
} Game;

/* Both arguments outlive the game. `wake` asks for a call of game_advance. */
Game *game_create(const Setup *setup, const Settings *settings, Wake wake, Error *error);
/* Once all players have left. Saves first; false if that failed, so that changes are lost. */
bool game_destroy(Game *game, Error *error);

/* Takes the steps that a player has sent and earned, ahead of the tick. */
void game_move(Game *game, Player *player);
/* Moves players and lets the world run for 50 ms. */
void game_tick(Game *game);
/* Takes in what the workers and the writer have finished. */
void game_advance(Game *game);
/* Gives them more. */
void game_start_work(Game *game);
