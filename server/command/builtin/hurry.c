/* The command `tick`, which lets the world run ahead of real time. */
#include "server/command/arguments.h"
#include "server/sim/commits.h"
#include "server/sim/ticking.h"

enum { HURRY_TICKS_MAX = 1000000, SLICE_TICKS = 2000, SLICE_NS = 10000000 };

static uint64_t clock_ns(const Shell *shell) {
    return shell->clock_ns ? shell->clock_ns() : 0;
}

static void run_slice(Shell *shell, uint64_t last_tick) {
    uint64_t start_ns = clock_ns(shell), end_ns = start_ns + SLICE_NS;
    last_tick = MIN_OF(last_tick, shell->sim->tick + SLICE_TICKS);
    while (shell->sim->tick < last_tick && clock_ns(shell) < end_ns && sim_may_hurry(shell->sim)) {
        sim_hurry(shell->sim);
    }
    shell->hurried_ns += clock_ns(shell) - start_ns;
}

/* It first waits for the chunks that should tick by now, and not for later ones, which on a busy
 * server never end. `deadline_tick` is the real tick in which it was typed, and `progress` the age
 * at which it is done. Ordinary ticks count towards that. */
static json_t *run_tick(Call *call) {
    Sim *sim = call->sim;
    int64_t wanted = call->values[0].number;
    if (!call->cancellable.list) {
        call_allow_cancel(call);
        call->deadline_tick = sim->real_tick;
    }
    if (!call->progress && !ticking_is_paused(sim) &&
        !ticking_is_loading(sim, call->deadline_tick)) {
        call->progress = (int64_t)sim->tick + wanted;
    }
    bool ends_early = call->is_cancelled || call->shell->is_closing || commit_failure(sim);
    if (call->progress && !ends_early && !ticking_is_paused(sim)) {
        run_slice(call->shell, (uint64_t)call->progress);
        if (sim_may_hurry(sim)) { /* or else a worker does that */
            wake_up(call->shell->wake);
        }
    }
    int64_t left = call->progress ? MAX_OF(call->progress - (int64_t)sim->tick, 0) : wanted;
    if (left && !ends_early) {
        return NULL;
    }
    world_save_some(sim->world, 1);
    commit_soon(sim);
    return reply_ok("{s:I,s:b}", "ticks", (json_int_t)(wanted - left), "cancelled", left > 0);
}

/* clang-format off */
const Command hurry_commands[] = {
    {"tick", ROLE_ADMIN, COMMAND_SAVES, run_tick,
     "Let the world run that many ticks, as fast as it can", "tick 24000",
     {{"N", &integer_argument, .min = 1, .max = HURRY_TICKS_MAX}},
     .says = "The world ran for {ticks:tick}[{?cancelled}, and was then stopped]."},
    {0},
};
/* clang-format on */
