/* The order of the server's loop. The server, the tests' rig and the simulator all run this, and
 * differ only in their driver. */
#pragma once

#include "server/command/chat_commands.h"
#include "server/command/remote_commands.h"
#include "server/ops/operations.h"
#include "server/stream/hub.h"

/* What lies outside: sockets, terminals and clocks. Each may be NULL. */
typedef struct {
    void (*receive)(void *context); /* hands sessions what has arrived */
    void (*after_results)(
        void *context); /* of the workers and the writer, before any is acted on */
    void (*run_terminals)(void *context); /* advances its own */
    void (*send)(void *context);          /* fills sessions, and carries off what they hold */
    void *context;
    Wake wake; /* asks for a pass */
    uint64_t (*clock_ns)(void);
} Driver;

/* Set `driver`, and whatever of `operations` there is, in a zeroed one. It must not move. */
typedef struct {
    Driver driver;
    Operations operations;
    bool gathers_changes; /* while the driver sets this, a pass starts no commit */
    bool saves_nothing;   /* set it before it opens, for a trial of the start alone */
    Sim *sim;             /* NULL unless it is open */
    Hub hub;
    Shell shell;
    ChatCommands chat_commands;
    RemoteCommands remote_commands;
} Frame;

/* The arguments outlive it. */
bool frame_open(Frame *frame, const Game *game, const Setup *setup, const Settings *settings,
                Error *error);
/* Starts the plugins, and takes up the network. Fails if any plugin does, since the server would
 * leave open what that one guards. */
ExitStatus frame_start_extensions(Frame *frame, Extensions *extensions, Error *error);
/* Once every session is destroyed. Saves first; false if that failed, so that changes are lost. */
bool frame_close(Frame *frame, Error *error);

/* Every 50 ms. */
void frame_tick(Frame *frame);
/* After each tick, and whenever anything has arrived: all that need not wait for a tick. */
void frame_pass(Frame *frame);
