#include "base/allowances.h"

#include "base/memory.h"

static void forget_whole_ones(Allowances *allowances, uint64_t now) {
    Map kept = {0};
    for (size_t i = 0; i < allowances->by_key.capacity; i++) {
        MapEntry entry = allowances->by_key.entries[i];
        if (entry.value && !allowance_is_whole(*(Allowance *)entry.value, allowances->rate, now)) {
            map_put(&kept, entry.key, entry.value);
        } else {
            free(entry.value);
        }
    }
    map_free(&allowances->by_key);
    allowances->by_key = kept;
    allowances->swept_at = now;
}

bool allowances_spend(Allowances *allowances, uint64_t key, uint64_t now) {
    if (now - allowances->swept_at > 10 * allowances->rate.period) {
        forget_whole_ones(allowances, now);
    }
    key = mix_bits(key ^ allowances->salt);
    Allowance *allowance = map_get(&allowances->by_key, key);
    if (!allowance && allowances->by_key.count < ALLOWANCES_MAX) {
        allowance = NEW(Allowance);
        map_put(&allowances->by_key, key, allowance);
    }
    return allowance_spend(allowance ? allowance : &allowances->shared, allowances->rate, now, 1);
}

void allowances_free(Allowances *allowances) {
    MAP_FREE_WITH(&allowances->by_key, free);
}
