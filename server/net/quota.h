/* The limits on connections: in all, and from each address. All network threads share it. */
#pragma once

#include <stdatomic.h>
#include <uv.h>

#include "base/allowances.h"

/* A `key` is an address's ip_limit_key. */
typedef struct {
    size_t capacity, per_address_max;
    _Atomic size_t count;

    uv_mutex_t mutex; /* for the rest */
    Map open;         /* of size_t, by salted key; none is 0 */
    Allowances connects;
    uint64_t latest_ms;
} Quota;

/* It must not move. */
void quota_init(Quota *quota, size_t capacity, int players_per_address);
/* Once all is given back. */
void quota_free(Quota *quota);

/* Counts a connection. False if there are too many, in all or from that address. */
bool quota_take(Quota *quota, uint64_t key);
void quota_give_back(Quota *quota, uint64_t key);
/* Counts an attempt. False if they come too fast from that address. */
bool quota_allows_attempt(Quota *quota, uint64_t key, uint64_t now_ms);
