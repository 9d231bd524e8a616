/* One player's stay on one server, from asking to join until they leave: the visits that it takes,
 * through transfers and lost connections, and the waits between them. */
#pragma once

#include "client/identity/identity.h"
#include "client/play/game/reconnect.h"
#include "client/play/game/trouble.h"
#include "client/play/kept/invitation.h"
#include "client/play/system/ping.h"
#include "client/play/visit.h"

typedef enum { TRIP_JOINING, TRIP_PLAYING, TRIP_RECONNECTING, TRIP_FAILED } TripState;

/* A world that a transfer led to. */
typedef struct {
    char name[64];
    Invitation where; /* only its host and port */
    uint8_t key[KEY_SIZE];
} FarWorld;

/* A ping of a server that has fallen silent. */
typedef struct {
    Ping *ping;
    uint64_t over_ms;
} Probe;

/* Zero it, and set the first four and the keepsake's look. */
typedef struct {
    Ui *ui;
    const Flags *flags;
    Invitation first; /* its claim code goes once it is used */
    const char *key_file;

    Identity identity;
    bool accepts_new_key; /* in this one try */
    FarWorld far;
    bool is_far;

    Ping *lookup; /* before a visit */
    Visit *visit;
    bool is_welcomed;
    Probe probe;
    Keepsake keepsake;

    Reconnect reconnect;
    bool was_shown, has_failed;
    Trouble trouble; /* the last, which has been said on standard error if it ended anything */
} Trip;

/* Reads the keys and sets out; also after a failure. False if it has failed at once. */
bool trip_start(Trip *trip, bool forgets_server);
/* Starts again, and takes whatever key the server has. The old one stays until the player is in. */
void trip_accept_new_key(Trip *trip);
/* Each is for while it is reconnecting. */
void trip_try_now(Trip *trip);
void trip_give_up(Trip *trip);

/* Before the frame's input. Returns whether a server has just let the
 * player in. */
bool trip_receive(Trip *trip, bool shown);
TripState trip_state(const Trip *trip);
/* The world's name, or the server's address. */
const char *trip_place(const Trip *trip);
/* Leaves, and zeroes it. */
void trip_end(Trip *trip);
