/* The limits on HTTP connections: how many, how often and for how long. */
#pragma once

#include "base/allowances.h"
#include "base/list.h"
#include "base/os/ip_address.h"

enum { VISITS_MAX = 512 };

/* A connection that is no WebSocket. */
typedef struct {
    ListLink link;
    int socket;
    uint64_t limit_key;
    bool is_proxy; /* which speaks for many, so that only its requests count */
    size_t others; /* of the same address */
    uint64_t deadline_ms;
} Visit;

typedef struct {
    List open; /* the one that was answered longest ago first */
    size_t count;
    Allowances work, errands; /* by address */
} Visits;

void visits_init(Visits *visits, int players_per_address);
void visits_free(Visits *visits);

/* Whether the address may have a connection, or a response of `size` bytes. */
bool visits_allow(Visits *visits, IpAddress address, size_t size, uint64_t now_ms);
/* The map has a lower limit of its own, so that it leaves room for joining. */
bool visits_allow_errand(Visits *visits, IpAddress address, uint64_t now_ms);
/* Ends others if there would be more than `most`, or too many of its address. */
void visits_add(Visits *visits, Visit *visit, size_t most, uint64_t now_ms);
/* It may have been removed already. */
void visits_remove(Visits *visits, Visit *visit);
/* Gives it time to take a response of `size` bytes; or with 0, to send a request. */
void visits_renew(Visits *visits, Visit *visit, size_t size, uint64_t now_ms);
/* Ends those that are late. To end one is to remove it and shut its socket down. */
void visits_sweep(Visits *visits, uint64_t now_ms);
