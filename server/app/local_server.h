/* A whole server without sockets or clocks, and bots whose bytes are carried to it by hand. Time
 * passes only in its ticks. */
#pragma once

#include "client/bot/bot.h"
#include "client/lib/client.h"
#include "server/app/frame.h"

typedef struct {
    Bot bot;
    Session *session; /* NULL once it has left */
} LocalPlayer;

/* Set `operations` in a zeroed one: its choice and settings, and for `reload` its words. They
 * outlive it, and it must not move. */
typedef struct {
    Operations operations;
    char *scratch; /* the folder of a world that lasts until it is freed, or NULL */
    WorldChoice choice;
    Setup setup;
    Frame frame;
    BotHost host;
    ARRAY(LocalPlayer *) players;
    bool has_carried; /* any bytes, in this pass */
} LocalServer;

/* Opens the world, and starts its mods. Without a folder it makes a temporary world. With one it
 * saves nothing, and must not be ticked. The caller closes it, on failure too. */
ExitStatus local_server_open(LocalServer *server, Error *error);
/* Its players leave, but last until it is freed. It may be opened again. */
bool local_server_close(LocalServer *server, Error *error);
void local_server_free(LocalServer *server);

/* A tick, and then passes until the workers and the writer have nothing left. */
void local_server_tick(LocalServer *server);
/* The reply to a console command. It ticks only while the command waits. */
json_t *local_server_run(LocalServer *server, const char *line);

/* Not yet greeted. The key follows from the name. */
LocalPlayer *local_server_connect(LocalServer *server, const char *name);
void local_player_leave(LocalPlayer *player);

/* Carries what each has for the other, with at most `room` bytes of the world. Returns whether
 * there was any. */
bool local_carry(HamletClient *client, Session *session, size_t room);
