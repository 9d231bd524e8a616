/* How busy the loop thread was in each of the last 10 seconds' ticks. */
#pragma once

#include <stdint.h>

enum { TICK_TIMES_KEPT = 200 };

/* A zeroed one is empty. */
typedef struct {
    uint32_t busy_us[TICK_TIMES_KEPT];
    uint64_t count;
} TickTimes;

void tick_times_add(TickTimes *times, uint64_t busy_ns);
double tick_times_percentile_ms(const TickTimes *times, int percent);
