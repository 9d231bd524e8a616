/* A server's lives: start, check what is there, play, and crash. */
#include "tests/simulator/simulation.h"

#include <stdio.h>

#include "storage/db/seal.h"
#include "storage/schema.h"
#include "tests/simulator/threads.h"
#include "tests/simulator/vfs.h"

enum { PATIENCE_PASSES = 4000 };

static void open_setup(Simulation *sim) {
    Error error;
    if (setup_open(&sim->setup, &sim->choice, SETUP_SERVE, &error) != EXIT_DONE) {
        fail("the world does not open: %s", error.message);
    }
}

static void close_file(Simulation *sim) {
    database_close(sim->setup.database);
    sim->setup.database = NULL;
}

/* On the real disk, where the file stays to show that there is a world. */
static void create_world(Simulation *sim) {
    open_setup(sim);
    close_file(sim);
    FILE *file = fopen(sim->setup.path, "rb");
    DiskFile *copy = &sim->disk.files[FILE_WORLD];
    uint8_t page[4096];
    for (size_t size; file && (size = fread(page, 1, sizeof page, file));) {
        buffer_append(&copy->cached, page, size);
        buffer_append(&copy->lasting, page, size);
    }
    if (!file || fclose(file) != 0) {
        fail("cannot read %s", sim->setup.path);
    }
    copy->exists = true;
}

static void inspect_yards(Simulation *sim) {
    World *world = sim->game->world;
    for (int i = 0; i < YARDS * YARD_CHUNKS; i++) {
        world_hold(world, yard_chunk(i), NEED_CHUNK, PRIORITY_FIRST);
    }
    while (world_advance(world, true)) {
    }
    for (int i = 0; i < YARDS * YARD_CHUNKS; i++) {
        if (!world_chunk(world, yard_chunk(i))) {
            fail("a chunk cannot be read: %s", world_chunk_failure(world, yard_chunk(i)));
        }
    }
    if (world_stats(world).damaged_rows) {
        fail("a row is damaged");
    }
    check_machines(sim);
    oracle_check_recovery(sim);
    for (int i = 0; i < YARDS * YARD_CHUNKS; i++) {
        world_release(world, yard_chunk(i), NEED_CHUNK);
    }
}

static void start(Simulation *sim) {
    Error error;
    /* Loading the content takes longer than a whole life, so most starts only open the file. */
    if (one_in(&sim->random, 50)) {
        setup_close(&sim->setup);
        open_setup(sim);
    } else if (!(sim->setup.database = schema_open(sim->setup.path, true, &error))) {
        fail("the world does not open: %s", error.message);
    }
    /* At the usual 1,000 pages, few crashes would be near a checkpoint. */
    file_watch_set_checkpoint_pages(sim->setup.database->watch, between(&sim->random, 10, 80));
    sim->settings.chunk_cache_mib = one_in(&sim->random, 3) ? 0 : 16;
    sim->game = game_create(&sim->setup, &sim->settings, (Wake){0}, &error);
    if (!sim->game) {
        fail("the game does not start: %s", error.message);
    }
    hub_init(&sim->hub, sim->game);
    sim->admin = (Admin){sim->game};
    inspect_yards(sim);
    for (Visitor *visitor = sim->visitors; visitor < sim->visitors + VISITORS; visitor++) {
        visitor_connect(sim, visitor);
    }
}

/* Returns whether all was saved. With the disk cut off, it only frees memory. */
static bool stop(Simulation *sim) {
    for (Visitor *visitor = sim->visitors; visitor < sim->visitors + VISITORS; visitor++) {
        if (visitor->client) {
            visitor_disconnect(sim, visitor);
        }
    }
    commands_abandon(sim);
    oracle_note(sim);
    hub_free(&sim->hub);
    Error error;
    bool saved = game_destroy(sim->game, &error);
    close_file(sim);
    return saved;
}

static bool awaits_confirmation(const Simulation *sim) {
    bool any = sim->terminal.busy || sim->terminal.input.size || sim->game->saving.failing;
    for (int i = 0; i < VISITORS; i++) {
        any |= sim->visitors[i].pending.count > 0;
    }
    return any;
}

/* Once the disk works, everything is answered. */
static void await_confirmations(Simulation *sim) {
    for (int passes = 0; awaits_confirmation(sim); passes++) {
        if (passes == PATIENCE_PASSES) {
            fail("something is never confirmed, though the disk works");
        }
        loop_pass(sim, false);
    }
}

static void play_for(Simulation *sim, int passes) {
    for (; passes > 0 && !sim->disk.is_cut_off; passes--) {
        loop_pass(sim, true);
    }
}

static void light_fuse(Simulation *sim, bool in_checkpoint) {
    sim->disk.fuse_file = in_checkpoint ? FILE_WORLD : FILE_LOG;
    sim->disk.fuse_waits_for_sync = one_in(&sim->random, 3);
    int most = sim->disk.fuse_waits_for_sync ? 1 : in_checkpoint ? 10 : 40;
    sim->disk.fuse = between(&sim->random, 1, most);
}

/* Returns CRASH_MOMENT_COUNT if it stopped cleanly after all. */
static CrashMoment end_in_stop(Simulation *sim) {
    await_confirmations(sim);
    play_for(sim, between(&sim->random, 0, 20));
    light_fuse(sim, one_in(&sim->random, 2));
    if (stop(sim)) {
        oracle_confirm(sim, (int64_t)sim->states.count - 1, "whoever stopped the server", 0);
    }
    return sim->disk.is_cut_off ? CRASH_IN_STOP : CRASH_MOMENT_COUNT;
}

/* What a retry leaves out is soon saved with some later change, so the crash must come first. */
static void play_until_a_retry_works(Simulation *sim) {
    loop_break_disk(sim);
    while (sim->fault_passes && !sim->game->saving.failing) {
        loop_pass(sim, true);
    }
    for (int passes = 0; sim->game->saving.failing && passes < PATIENCE_PASSES; passes++) {
        loop_pass(sim, false);
    }
}

static CrashMoment end_in_play(Simulation *sim) {
    static const CrashMoment moments[] = {
        [COMMIT_NONE] = CRASH_IDLE,
        [COMMIT_SUBMITTED] = CRASH_BEFORE_COMMIT,
        [COMMIT_WRITTEN] = CRASH_AFTER_COMMIT,
        [COMMIT_REPORTED] = CRASH_AFTER_COMMIT,
    };
    if (one_in(&sim->random, 6)) {
        play_until_a_retry_works(sim);
    } else if (one_in(&sim->random, 4)) {
        play_for(sim, between(&sim->random, 1, 60));
    } else {
        light_fuse(sim, one_in(&sim->random, 3));
        play_for(sim, 100);
    }
    CrashMoment moment = !sim->disk.is_cut_off               ? moments[threads_commit_stage()]
                         : sim->disk.fuse_file == FILE_WORLD ? CRASH_IN_CHECKPOINT
                                                             : CRASH_IN_COMMIT;
    sim->disk.is_cut_off = true;
    stop(sim);
    return moment;
}

static CrashMoment end_in_start(Simulation *sim) {
    Error unused;
    light_fuse(sim, false);
    sim->setup.database = schema_open(sim->setup.path, true, &unused);
    sim->disk.is_cut_off = true;
    close_file(sim);
    return CRASH_IN_START;
}

static CrashMoment end_at_once(Simulation *sim) {
    sim->disk.is_cut_off = true;
    stop(sim);
    return CRASH_IDLE;
}

/* If only the process died, unsynced writes are still there, and
 * a later crash may take them. */
static void end_life(Simulation *sim, CrashMoment moment) {
    Disk *disk = &sim->disk;
    bool loses_power = !one_in(&sim->random, 3);
    trace("the server ends at moment %d%s", moment, loses_power ? ", and the power fails" : "");
    if (loses_power) {
        disk_lose_power(disk);
    }
    if (moment == CRASH_MOMENT_COUNT) {
        sim->tally->clean_stops++;
    } else {
        sim->tally->crashes[moment]++;
        sim->tally->power_losses += loses_power;
        sim->crashes++;
    }
    for (FileId id = 0; id < FILE_COUNT; id++) {
        sim->tally->fingerprint =
            checksum_of(buffer_bytes(&disk->files[id].cached), sim->tally->fingerprint);
    }
    disk->is_cut_off = false;
    disk->fault = FAULT_NONE;
    disk->fuse = sim->fault_passes = sim->commit_passes = 0;
}

static void compare_copies(Simulation *sim) {
    play_for(sim, between(&sim->random, 0, 100));
    loop_catch_up(sim);
    check_copies(sim);
}

static void run(Simulation *sim) {
    start(sim);
    await_confirmations(sim);
    commands_build_yards(sim);
    await_confirmations(sim);
    for (bool left_unsynced = false; sim->crashes < sim->plan.crashes;) {
        if (left_unsynced && !one_in(&sim->random, 4)) {
            end_life(sim, end_at_once(sim));
        } else {
            compare_copies(sim);

            end_life(sim, one_in(&sim->random, 12) ? end_in_stop(sim) : end_in_play(sim));
        }
        if (one_in(&sim->random, 16) && sim->crashes < sim->plan.crashes) {
            end_life(sim, end_in_start(sim));
        }
        left_unsynced = sim->disk.files[FILE_LOG].unsynced.count > 0;
        start(sim);
    }
    compare_copies(sim);
    stop(sim);
}

void simulate(Plan plan, const char *folder, Tally *tally) {
    Simulation sim = {plan, tally, mix_bits((uint64_t)plan.seed), .command_state = -1,
                      .visitors = {{"ada"}, {"bo"}, {"cy"}, {"dee"}}};
    sim.terminal.admin = &sim.admin;
    sim.disk =
        (Disk){.random = next_random(&sim.random), &tally->disk, .ignores_sync = plan.ignore_sync};
    trace_begin(&sim);
    char content[] = TESTS_DIR "/simulator/content";
    char *flags[] = {"--terrain", "flat",         "--villages", "false",     "--seed",
                     "1",         "--sim-radius", "1",          "--content", content};
    CommandLine line = {
        .groups = {{world_choice_options, &sim.choice}, {settings_options, &sim.settings}}};
    Error error;
    if (!command_line_parse(&line, COUNT_OF(flags), flags, &error)) {
        fail("%s", error.message);
    }
    sim.choice.folder = folder;
    create_world(&sim);
    surveyor_init(&sim.surveyor, &sim.setup.content);
    vfs_mount(&sim.disk);

    run(&sim);

    vfs_unmount();
    surveyor_free(&sim.surveyor);
    ARRAY_FREE(&sim.states);
    setup_close(&sim.setup);
    disk_free(&sim.disk);
    command_line_free(&line);
    trace_begin(NULL);
}
