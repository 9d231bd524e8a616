/* The server's loop in the order of server/serve.c, with everything round it left to chance. */
#include "tests/simulator/simulation.h"
#include "tests/simulator/threads.h"

enum { SLOW_COMMIT_PASSES = 10 };

static bool carry(Simulation *sim, bool (*way)(Simulation *, Visitor *, int64_t), int64_t until) {
    bool any = false;
    for (Visitor *visitor = sim->visitors; visitor < sim->visitors + VISITORS; visitor++) {
        any |= visitor->client && way(sim, visitor, until);
    }
    return any;
}

static void note_judged(Simulation *sim) {
    int64_t state = oracle_note(sim);
    for (Visitor *visitor = sim->visitors; visitor < sim->visitors + VISITORS; visitor++) {
        visitor_note_judged(visitor, state);
    }
}

static void tick(Simulation *sim) {
    sim->tally->ticks++;
    sim->admin.cell_allowance = COMMAND_CELLS_PER_TICK;
    hub_tick(&sim->hub);
    note_judged(sim);
}

static void take_in_work(Simulation *sim) {
    bool commit_ends = threads_commit_stage() == COMMIT_REPORTED;
    game_advance(sim->game);
    sim->tally->commits += commit_ends && !sim->game->saving.failing;
    sim->tally->failed_commits += commit_ends && sim->game->saving.failing;
    oracle_note(sim);
    hub_answer(&sim->hub);
    note_judged(sim);
}

static bool send_and_start_work(Simulation *sim, int64_t until) {
    hub_publish(&sim->hub);
    bool any = carry(sim, visitor_carry_down, until);
    game_start_work(sim->game);
    return any;
}

static void run_writer(Simulation *sim) {
    for (CommitStage stage;
         sim->commit_passes == 0 &&
         ((stage = threads_commit_stage()) == COMMIT_SUBMITTED || stage == COMMIT_WRITTEN);) {
        threads_advance_commit();
        sim->commit_passes = one_in(&sim->random, 3);
        if (one_in(&sim->random, 60)) {
            sim->commit_passes = between(&sim->random, SLOW_COMMIT_PASSES, 4 * SLOW_COMMIT_PASSES);
            sim->tally->slow_commits++;
        }
    }
    sim->commit_passes -= sim->commit_passes > 0;
}

void loop_break_disk(Simulation *sim) {
    sim->disk.fault = (Fault)between(&sim->random, FAULT_NONE + 1, FAULT_COUNT - 1);
    sim->fault_passes = between(&sim->random, 4, 60);
    trace("the disk has fault %d for %d passes", sim->disk.fault, sim->fault_passes);
}

static void make_trouble(Simulation *sim) {
    if (sim->fault_passes == 0 && one_in(&sim->random, 250)) {
        loop_break_disk(sim);
    }
    Visitor *visitor = &ANY_OF(&sim->random, sim->visitors);
    if (!visitor->client) {
        visitor_connect(sim, visitor);
    } else if (one_in(&sim->random, 100)) {
        visitor_disconnect(sim, visitor);
        sim->tally->disconnects++;
    }
}

static void let_all_act(Simulation *sim) {
    for (Visitor *visitor = sim->visitors; visitor < sim->visitors + VISITORS; visitor++) {
        if (visitor->has_view) {
            play(sim, visitor);
        }
    }
    if (!sim->terminal.busy && one_in(&sim->random, 8)) {
        commands_type_one(sim);
    }
}

void loop_pass(Simulation *sim, bool playing) {
    bool ticks = ++sim->now % PASSES_PER_TICK == 0;
    if (sim->fault_passes && --sim->fault_passes == 0) {
        sim->disk.fault = FAULT_NONE;
    }
    if (playing) {
        make_trouble(sim);
    }
    if (playing && ticks) {
        let_all_act(sim);
    }
    carry(sim, visitor_carry_up, sim->now);
    if (ticks) {
        tick(sim);
    }
    threads_run_jobs(&sim->random, between(&sim->random, 0, 80));
    take_in_work(sim);
    commands_advance(sim);
    send_and_start_work(sim, sim->now);
    run_writer(sim); /* last, since the server may die in it */
}

static void drain(Simulation *sim) {
    for (int quiet = 0; quiet < 2;) {
        bool busy = carry(sim, visitor_carry_up, INT64_MAX);
        busy |= threads_run_jobs(&sim->random, INT32_MAX) > 0;
        take_in_work(sim);
        busy |= send_and_start_work(sim, INT64_MAX);
        quiet = busy ? 0 : quiet + 1;
    }
}

void loop_catch_up(Simulation *sim) {
    drain(sim);
    tick(sim); /* which takes requests for views, and tells of slots */
    drain(sim);
}
