#include "server/stream/overload.h"

#include "base/numbers.h"
#include "protocol/motion/space.h"
#include "server/report/log.h"

/* One long tick is no overload; a fifth of them is. */
enum { WEIGHT = 4, STRAIN_OVERLOADED = 16, STRAIN_MAX = 2 * TICKS_PER_SECOND };
/* Holding back ends it, and that may bring it back. The log takes this for one spell. */
enum { CALM_SECONDS = 30 };
/* What is earned is enough for walking, and what can be saved is about the widest default view. */
enum { EARNED_A_SECOND = 16, CREDIT_MAX = 1024, SPARE_A_TICK = 64 };

void overload_note(Overload *overload, const char *cause) {
    overload->strain = CLAMP(overload->strain + (cause ? WEIGHT : -1), 0, STRAIN_MAX);
    overload->is_on = overload->strain > (overload->is_on ? 0 : STRAIN_OVERLOADED);
    overload->spare_chunks = SPARE_A_TICK;
    if (overload->is_on && !overload->ticks_to_report) {
        log_line(LOG_INFO, "overloaded, as %s; far changes and new land come later", cause);
    }
    if (overload->is_on) {
        overload->ticks_to_report = CALM_SECONDS * TICKS_PER_SECOND;
    } else if (overload->ticks_to_report && --overload->ticks_to_report == 0) {
        log_line(LOG_INFO, "not overloaded in the last %d s", CALM_SECONDS);
    }
}

size_t overload_allow_land(const Overload *overload, LandCredit *credit, uint64_t tick) {
    bool earns = tick % TICKS_PER_SECOND == 0 && tick != credit->earned_tick;
    if (earns) {
        *credit = (LandCredit){MIN_OF(credit->chunks + EARNED_A_SECOND, CREDIT_MAX), tick};
    }
    return !overload->is_on ? SIZE_MAX
           : earns          ? EARNED_A_SECOND
                            : MIN_OF(credit->chunks, overload->spare_chunks);
}

void overload_charge_land(Overload *overload, LandCredit *credit, size_t chunks) {
    credit->chunks -= MIN_OF(chunks, credit->chunks);
    overload->spare_chunks -= MIN_OF(chunks, overload->spare_chunks);
}
