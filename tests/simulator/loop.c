/* The server's own frame, with everything round it left to chance. */
#include "tests/simulator/simulation.h"
#include "tests/simulator/threads.h"

enum { SLOW_COMMIT_PASSES = 10 };

static void carry(Simulation *run, bool (*way)(Simulation *, Visitor *, int64_t)) {
    for (Visitor *visitor = run->visitors; visitor < run->visitors + VISITORS; visitor++) {
        run->has_carried |= visitor->client && way(run, visitor, run->carry_until);
    }
}

static void note_judged(Simulation *run) {
    int64_t state = oracle_note(run);
    for (Visitor *visitor = run->visitors; visitor < run->visitors + VISITORS; visitor++) {
        visitor_note_judged(visitor, state);
    }
}

static void receive(void *context) {
    Simulation *run = context;
    carry(run, visitor_carry_up);
    run->commit_ends = threads_commit_stage() == COMMIT_REPORTED;
}

static void after_results(void *context) {
    Simulation *run = context;
    run->tally->commits += run->commit_ends && !commit_failure(run->sim);
    run->tally->failed_commits += run->commit_ends && commit_failure(run->sim);
    oracle_note(run);
}

static void run_terminals(void *context) {
    Simulation *run = context;
    note_judged(run);
    if (run->runs_commands) {
        commands_advance(run);
    }
    run->coal_before_mods = coal_in_bank(run);
}

static void send_down(void *context) {
    Simulation *run = context;
    if (coal_in_bank(run) != run->coal_before_mods) { /* by a command that the bank ran */
        oracle_note(run);
    }
    carry(run, visitor_carry_down);
}

Driver loop_driver(Simulation *run) {
    return (Driver){receive, after_results, run_terminals, send_down, run};
}

static void tick(Simulation *run) {
    run->tally->ticks++;
    frame_tick(&run->frame);
    note_judged(run);
}

static void run_writer(Simulation *run) {
    for (CommitStage stage;
         run->commit_passes == 0 &&
         ((stage = threads_commit_stage()) == COMMIT_SUBMITTED || stage == COMMIT_WRITTEN);) {
        threads_advance_commit();
        run->commit_passes = one_in(&run->random, 3);
        if (one_in(&run->random, 60)) {
            run->commit_passes = between(&run->random, SLOW_COMMIT_PASSES, 4 * SLOW_COMMIT_PASSES);
            run->tally->slow_commits++;
        }
    }
    run->commit_passes -= run->commit_passes > 0;
}

void loop_break_disk(Simulation *run) {
    run->disk.fault = (Fault)between(&run->random, FAULT_NONE + 1, FAULT_COUNT - 1);
    run->fault_passes = between(&run->random, 4, 60);
    trace("the disk has fault %d for %d passes", run->disk.fault, run->fault_passes);
}

static void make_trouble(Simulation *run) {
    if (run->fault_passes == 0 && one_in(&run->random, 250)) {
        loop_break_disk(run);
    }
    Visitor *visitor = &ANY_OF(&run->random, run->visitors);
    if (!visitor->client) {
        visitor_connect(run, visitor);
    } else if (one_in(&run->random, 100)) {
        visitor_disconnect(run, visitor);
        run->tally->disconnects++;
    }
}

static void let_all_act(Simulation *run) {
    for (Visitor *visitor = run->visitors; visitor < run->visitors + VISITORS; visitor++) {
        if (visitor->has_view) {
            play(run, visitor);
        }
    }
    if (!run->terminal.busy && one_in(&run->random, 8)) {
        commands_type_one(run);
    } else if (!run->terminal.busy && one_in(&run->random, 14)) {
        herding_type_one(run);
    } else if (!run->terminal.busy && one_in(&run->random, 50)) {
        plot_type_one(run);
    }
}

void loop_pass(Simulation *run, bool playing) {
    bool ticks = ++run->now % PASSES_PER_TICK == 0;
    if (run->fault_passes && --run->fault_passes == 0) {
        run->disk.fault = FAULT_NONE;
    }
    if (playing) {
        make_trouble(run);
    }
    if (playing && one_in(&run->random, 25)) {
        far_land_ask(run);
    }
    if (playing && ticks) {
        let_all_act(run);
    }
    run->carry_until = run->now;
    run->runs_commands = true;
    if (ticks) {
        tick(run);
    }
    threads_run_jobs(&run->random, between(&run->random, 0, 80));
    frame_pass(&run->frame);
    run_writer(run); /* last, since the server may die in it */
}

static void drain(Simulation *run) {
    run->carry_until = INT64_MAX;
    run->runs_commands = false;
    for (int quiet = 0; quiet < 2;) {
        run->has_carried = false;
        bool has_worked = threads_run_jobs(&run->random, INT32_MAX) > 0;
        frame_pass(&run->frame);
        quiet = has_worked || run->has_carried ? 0 : quiet + 1;
    }
}

/* It grows with each request that is answered, and each change to an inventory. */
static uint64_t players_progress(const Simulation *run) {
    uint64_t sum = 0;
    for (const Visitor *visitor = run->visitors; visitor < run->visitors + VISITORS; visitor++) {
        const Player *player = visitor->client ? visitor->session->player : NULL;
        sum += player ? (uint64_t)player->last_answered + player->account->inventory.revision : 0;
    }
    return sum;
}

void loop_catch_up(Simulation *run) {
    drain(run);
    /* A tick takes requests for views, and tells of slots; but of what the plugin pays out at its
     * end, only the next tells. */
    for (uint64_t before = UINT64_MAX; before != players_progress(run);) {
        before = players_progress(run);
        tick(run);
        drain(run);
    }
}
