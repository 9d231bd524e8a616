/* Whether the machine keeps up, and who gets far land while it does not. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A zeroed one is calm. */
typedef struct {
    bool is_on;
    int strain;          /* rises with each tick that was too much */
    int ticks_to_report; /* until the log says that it is over */
    size_t spare_chunks; /* of their credit, that all players may still spend in this tick */
} Overload;

/* Far chunks that a player has earned, and not yet had. A newcomer's is zeroed. */
typedef struct {
    size_t chunks;
    uint64_t earned_tick;
} LandCredit;

/* Once in each tick. `cause` says in words why the last was too much, and is NULL if it was not. */
void overload_note(Overload *overload, const char *cause);

/* How many far chunks the player may start on now. Call it at least once in each tick. `tick` is
 * the real one plus a number of the player's own, so that their turns are spread. */
size_t overload_allow_land(const Overload *overload, LandCredit *credit, uint64_t tick);
void overload_charge_land(Overload *overload, LandCredit *credit, size_t chunks);
