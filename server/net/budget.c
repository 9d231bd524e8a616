#include "server/net/budget.h"

#include "base/numbers.h"

enum { QUEUEING_MAX_MS = 40 };

Budget budget_start(void) {
    return (Budget){BUDGET_START, 0, UINT32_MAX};
}

size_t budget_room(const Budget *budget) {
    return budget->limit - MIN_OF(budget->in_flight, budget->limit);
}

void budget_acknowledge(Budget *budget, size_t size, uint32_t round_trip_ms) {
    budget->best_round_trip_ms = MIN_OF(budget->best_round_trip_ms, round_trip_ms);
    if (round_trip_ms - budget->best_round_trip_ms > QUEUEING_MAX_MS) {
        /* A delay that even the smallest budget does not shorten is the path's own. */
        budget->best_round_trip_ms += budget->limit == BUDGET_MIN ? 2 : 0;
        budget->limit -= MIN_OF(size / 2, budget->limit - BUDGET_MIN);
    } else if (budget->in_flight >= budget->limit / 2) { /* an unused budget proves nothing */
        budget->limit = MIN_OF(budget->limit + size, BUDGET_MAX);
    }
    budget->in_flight -= size;
}
