#include "server/net/quota.h"

#include <sodium.h>

#include "base/memory.h"
#include "base/numbers.h"

void quota_init(Quota *quota, size_t capacity, int players_per_address) {
    uint64_t each = (uint64_t)players_per_address;
    /* Above the limit on players, so that one too many can still be told why. */
    *quota = (Quota){capacity, 2 * each + 16, .connects.rate = {8 * each + 16, each, 1000}};
    randombytes_buf(&quota->connects.salt, sizeof quota->connects.salt);
    memory_check_status(uv_mutex_init(&quota->mutex));
}

void quota_free(Quota *quota) {
    uv_mutex_destroy(&quota->mutex);
    map_free(&quota->open);
    allowances_free(&quota->connects);
}

bool quota_take(Quota *quota, uint64_t key) {
    uv_mutex_lock(&quota->mutex);
    size_t *open = map_get(&quota->open, key ^ quota->connects.salt);
    bool has_room = quota->count < quota->capacity && (!open || *open < quota->per_address_max);
    if (has_room && !open) {
        open = NEW(size_t);
        map_put(&quota->open, key ^ quota->connects.salt, open);
    }
    if (has_room) {
        ++*open;
        quota->count++;
    }
    uv_mutex_unlock(&quota->mutex);
    return has_room;
}

void quota_give_back(Quota *quota, uint64_t key) {
    uv_mutex_lock(&quota->mutex);
    size_t *open = map_get(&quota->open, key ^ quota->connects.salt);
    if (--*open == 0) {
        free(map_remove(&quota->open, key ^ quota->connects.salt));
    }
    quota->count--;
    uv_mutex_unlock(&quota->mutex);
}

bool quota_allows_attempt(Quota *quota, uint64_t key, uint64_t now_ms) {
    uv_mutex_lock(&quota->mutex);
    quota->latest_ms = MAX_OF(quota->latest_ms, now_ms); /* each thread's clock lags by its own */
    bool allows = allowances_spend(&quota->connects, key, quota->latest_ms);
    uv_mutex_unlock(&quota->mutex);
    return allows;
}
