/* Searches for paths on the workers, in the order of asking, and within a budget. */
#pragma once

#include "server/game/paths/search.h"

/* A creature has one, as a component. Fill in the first three, which are read when its turn comes.
 */
typedef struct {
    Goal goal;
    Barred barred;
    int nodes_max;
    uint64_t ticket; /* 0 unless it waits for an answer */
    bool is_answered;
    Path answer;
} PathRequest;

typedef struct {
    uint64_t searches, nodes;
    size_t waiting;
} PathStats;

PathRequest *path_request_of(Creature *creature);
/* Unless it waits already. It thinks when the answer comes. False if the queue is full. */
bool path_ask(Sim *sim, Creature *creature);

/* On the world as it is. */
Walker walker_of(const Sim *sim, const CreatureKind *kind, BodySize size);

PathStats path_stats(const Sim *sim);
