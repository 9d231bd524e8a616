/* Many players in one process, as a load test that ends by itself. */
#pragma once

#include "client/bot/bot.h"
#include "client/bot/target.h"

enum { SWARM_MAX = 4000 };

/* Names and keys follow from the identity's key, so the same players come back next time. Returns
 * the reply. */
json_t *swarm_run(Target *target, int count, int seconds);

/* One player of a swarm, who wanders and edits a block once a second. */

/* Slower edits are counted as this. */
enum { EDIT_MS_MAX = 20000 };

typedef struct {
    int joined, refused, dropped;
    int edits_waiting;
    int64_t edits, edits_cancelled;        /* by plugins */
    uint32_t edits_by_ms[EDIT_MS_MAX + 1]; /* from sending to `saved` */
} Tally;

typedef struct {
    HamletClient *client;
    uint64_t random;
    bool joined, closed;
    uint64_t next_turn_ms, next_step_ms, steps;
    double yaw;
    int64_t edit; /* the request that is not yet confirmed, or 0 */
    uint64_t edit_sent_ms;
    bool digs_next;
} Member;

/* When `next_turn_ms` has come. */
void member_take_turn(Member *member, uint64_t now, bool playing, Tally *tally);
