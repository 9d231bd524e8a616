/* How many reliable bytes a peer may have unacknowledged. A transport's channels share one queue,
 * so whatever is handed over delays every later message. The budget grows while the round trip
 * stays near its best, and shrinks when a queue builds up on the path. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum {
    BUDGET_MIN = 6 << 10,
    BUDGET_START = 16 << 10,
    BUDGET_MAX = 64 << 10, /* ENet's window; more would only wait inside it */
};

typedef struct {
    size_t limit, in_flight;
    uint32_t best_round_trip_ms;
} Budget;

Budget budget_start(void);
size_t budget_room(const Budget *budget);
void budget_acknowledge(Budget *budget, size_t size, uint32_t round_trip_ms);
