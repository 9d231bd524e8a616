/* A whole server without sockets or clocks, on a world in a temporary folder, and real clients
 * whose bytes are carried to it by hand. */
#pragma once

#include "client/lib/client.h"
#include "server/app/frame.h"
#include "tests/support/testing.h"

enum { ACTORS_MAX = 8, WIDE_OPEN = 1 << 24 };

typedef struct {
    struct Rig *rig;
    Session *session;
    HamletClient *client;
    size_t room; /* for world bytes in each exchange */
    HamletEvent verdict;
    int64_t saved, synced;
    ARRAY(HamletEvent) events; /* all the others */
    bool keeps_events;         /* in its client, for a test that takes them itself */
} Actor;

typedef struct Rig {
    char folder[64], world[80], content[80], plugins[80];
    CommandLine line;
    WorldChoice choice;
    Settings settings;
    Setup setup;
    const Game *game; /* for the next start */
    Frame frame;
    Sim *sim;         /* the frame's */
    bool has_carried; /* any bytes, in this pass */
    Actor *actors[ACTORS_MAX];
    char words[4096]; /* the last reply to rig_ask, as the console shows it */
} Rig;

#define FLAT "--terrain flat --villages false --seed 1 --mode creative "

/* `flags` are those of hamlet serve. Files are given as name, text, and so on until NULL. */
Rig *rig_start(const char *flags, ...);
/* Adds or replaces a file of the rig's content folder, for the next start. */
void rig_write_content(const Rig *rig, const char *name, const char *text);
/* Starts again, without the actors, and with that text as its one plugin. */
void rig_run_plugin(Rig *rig, const char *text);
/* For a test that opens and closes the world's file itself. */
bool rig_open_frame(Rig *rig, Error *error);
/* Stops cleanly and starts again, without the actors. */
void rig_restart(Rig *rig);
void rig_finish(Rig *rig);

/* One pass of the server's loop, and of every client's. */
void rig_exchange(Rig *rig);
/* Exchanges until the workers and the writer have nothing left. No time passes. */
void rig_settle(Rig *rig);
void rig_ticks(Rig *rig, int count);

/* A console command's reply as JSON, which lasts until the next. */
const char *rig_ask(Rig *rig, const char *format, ...) PRINTF_LIKE(2);
#define rig_do(rig, ...) assert_contains(rig_ask(rig, __VA_ARGS__), "\"ok\":true")
/* As a command would, but at once. The area is ready. */
bool rig_set_block(Rig *rig, BlockPos cell, BlockId block);
const char *rig_block(Rig *rig, BlockPos block);
/* What another process would find on disk; BLOCK_IDS_MAX if the chunk is not stored. */
BlockId rig_stored_block(const Rig *rig, BlockPos block);

/* Not yet greeted. The key follows from `key`. */
Actor *rig_connect(Rig *rig, const char *name, const char *key);
/* Joined, with a view of blocks of radius 1. */
Actor *rig_join(Rig *rig, const char *name);
/* From now on its client's clock is the rig's ticks. */
void actor_keep_rig_time(Actor *actor);
void actor_leave(Actor *actor);

/* Ticks until the verdict, and the commit if there is one. Returns the error's code, or "". */
const char *actor_await(Actor *actor, int64_t request);
void actor_sync(Actor *actor);
void actor_view(Actor *actor, int block_radius, int mesh_radius);
void actor_stand(Actor *actor, BlockPos feet);
const char *actor_dig(Actor *actor, BlockPos block);
const char *actor_place(Actor *actor, BlockPos block, const char *name);
const char *actor_hammer(Actor *actor, BlockPos block, Face face);
/* From the client's own copy. */
const char *actor_block(const Actor *actor, BlockPos block);

#define AT(x, y, z) ((BlockPos){x, y, z})
#define XYZ(block) (block).x, (block).y, (block).z
