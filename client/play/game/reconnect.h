/* When a player whose connection has ended comes back by themselves, and to which world. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { RECONNECT_TRIES_MAX = 100, RECONNECT_WAIT_MAX_MS = 15000 };

/* Zero it and seed it whenever the player asks to join. */
typedef struct {
    uint64_t random;
    bool has_played;
    int tries;       /* since the connection was lost, the one that is due included; 0 in play */
    uint64_t due_ms; /* of that one */
    bool goes_far;   /* it is for the world that a transfer led to, and not the first */

    bool was_far;
    int waits; /* which go on growing while connections do not last */
    uint64_t joined_ms;
} Reconnect;

/* `is_far` after a transfer, and when a try that went far has succeeded. */
void reconnect_note_join(Reconnect *reconnect, bool is_far, uint64_t now_ms);
/* A connection or a try has ended with that hamlet_error. Returns whether another is due. It gives
 * up in the end, but only while the player can see that. */
bool reconnect_plan(Reconnect *reconnect, const char *code, bool shown, uint64_t now_ms);
