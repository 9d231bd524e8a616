#include "server/ops/tick_times.h"

#include <stdlib.h>

#include "base/numbers.h"

void tick_times_add(TickTimes *times, uint64_t busy_ns) {
    times->busy_us[times->count++ % TICK_TIMES_KEPT] = (uint32_t)MIN_OF(busy_ns / 1000, UINT32_MAX);
}

static int ascending(const void *a, const void *b) {
    return COMPARE(*(const uint32_t *)a, *(const uint32_t *)b);
}

double tick_times_percentile_ms(const TickTimes *times, int percent) {
    TickTimes sorted = *times;
    size_t count = CLAMP(times->count, 1, TICK_TIMES_KEPT);
    qsort(sorted.busy_us, count, sizeof sorted.busy_us[0], ascending);
    size_t rank = (count * (size_t)percent + 99) / 100;
    return sorted.busy_us[rank - 1] / 1000.0;
}
