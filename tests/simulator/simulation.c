/* A server's lives: start, check what is there, play, and crash. */
#include "tests/simulator/simulation.h"

#include <stdio.h>

#include "server/app/app.h"
#include "server/game/blocks/actions.h"
#include "server/sim/daytime.h"
#include "storage/db/schema.h"
#include "storage/db/seal.h"
#include "storage/tables/registry.h"
#include "tests/simulator/threads.h"
#include "tests/simulator/vfs.h"

enum { PATIENCE_PASSES = 4000 };
/* So that the trades' stock returns in the life of a world. */
enum { FIRST_DAY_TICKS = 2000 };

static void open_setup(Simulation *run) {
    Error error;
    if (setup_open(&run->setup, &run->choice, SETUP_SERVE, &error) != EXIT_DONE) {
        fail("the world does not open: %s", error.message);
    }
}

static void close_file(Simulation *run) {
    database_close(run->setup.database);
    run->setup.database = NULL;
}

/* On the real disk, where the file stays to show that there is a world. */
static void create_world(Simulation *run) {
    open_setup(run);
    close_file(run);
    FILE *file = fopen(run->setup.path, "rb");
    DiskFile *copy = &run->disk.files[FILE_WORLD];
    uint8_t page[4096];
    for (size_t size; file && (size = fread(page, 1, sizeof page, file));) {
        buffer_append(&copy->cached, page, size);
        buffer_append(&copy->lasting, page, size);
    }
    if (!file || fclose(file) != 0) {
        fail("cannot read %s", run->setup.path);
    }
    copy->exists = true;
}

static void inspect_yards(Simulation *run) {
    World *world = run->sim->world;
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
    check_machines(run);
    check_water(run);
    check_plants_and_sand(run);
    check_graves(run);
    check_block_timers(run);
    check_doors(run);
    far_land_check(run);
    plot_check(run);
    oracle_check_recovery(run);
    for (int i = 0; i < YARDS * YARD_CHUNKS; i++) {
        world_release(world, yard_chunk(i), NEED_CHUNK);
    }
}

static void start(Simulation *run) {
    Error error;
    /* Loading the content takes longer than a whole life, so most starts only open the file. */
    if (one_in(&run->random, 50)) {
        setup_close(&run->setup);
        open_setup(run);
    } else if (!(run->setup.database = schema_open(&world_schema, run->setup.path, true, &error))) {
        fail("the world does not open: %s", error.message);
    }
    /* At the usual 1,000 pages, few crashes would be near a checkpoint. */
    file_watch_set_checkpoint_pages(run->setup.database->watch, between(&run->random, 10, 80));
    run->settings.chunk_cache_mib = one_in(&run->random, 3) ? 0 : 16;
    run->frame = (Frame){loop_driver(run)};
    if (!frame_open(&run->frame, &run->game, &run->setup, &run->settings, &error) ||
        frame_start_extensions(&run->frame, &run->extensions, &error) != EXIT_DONE) {
        fail("the game does not start: %s", error.message);
    }
    run->sim = run->frame.sim;
    inspect_yards(run);
    for (Visitor *visitor = run->visitors; visitor < run->visitors + VISITORS; visitor++) {
        visitor_connect(run, visitor);
    }
}

/* Returns whether all was saved. With the disk cut off, it only frees memory. */
static bool stop(Simulation *run) {
    for (Visitor *visitor = run->visitors; visitor < run->visitors + VISITORS; visitor++) {
        if (visitor->client) {
            visitor_disconnect(run, visitor);
        }
    }
    commands_abandon(run);
    falling_land_all(run->sim); /* as the stop would, but where the oracle sees it */
    oracle_note(run);
    Error error;
    bool saved = frame_close(&run->frame, &error);
    close_file(run);
    return saved;
}

static bool awaits_confirmation(const Simulation *run) {
    bool any = run->terminal.busy || run->terminal.input.size || commit_failure(run->sim);
    for (int i = 0; i < VISITORS; i++) {
        any |= run->visitors[i].pending.count > 0;
    }
    return any;
}

/* Once the disk works, everything is answered. */
static void await_confirmations(Simulation *run) {
    for (int passes = 0; awaits_confirmation(run); passes++) {
        if (passes == PATIENCE_PASSES) {
            fail("something is never confirmed, though the disk works");
        }
        loop_pass(run, false);
    }
}

static void play_for(Simulation *run, int passes) {
    for (; passes > 0 && !run->disk.is_cut_off; passes--) {
        loop_pass(run, true);
    }
}

static void light_fuse(Simulation *run, bool in_checkpoint) {
    run->disk.fuse_file = in_checkpoint ? FILE_WORLD : FILE_LOG;
    run->disk.fuse_waits_for_sync = one_in(&run->random, 3);
    int most = run->disk.fuse_waits_for_sync ? 1 : in_checkpoint ? 10 : 40;
    run->disk.fuse = between(&run->random, 1, most);
}

/* Returns CRASH_MOMENT_COUNT if it stopped cleanly after all. */
static CrashMoment end_in_stop(Simulation *run) {
    await_confirmations(run);
    play_for(run, between(&run->random, 0, 20));
    light_fuse(run, one_in(&run->random, 2));
    if (stop(run)) {
        oracle_confirm(run, (int64_t)run->states.count - 1, "whoever stopped the server", 0);
    }
    return run->disk.is_cut_off ? CRASH_IN_STOP : CRASH_MOMENT_COUNT;
}

/* What a retry leaves out is soon saved with some later change, so the crash must come first. */
static void play_until_a_retry_works(Simulation *run) {
    loop_break_disk(run);
    while (run->fault_passes && !commit_failure(run->sim)) {
        loop_pass(run, true);
    }
    for (int passes = 0; commit_failure(run->sim) && passes < PATIENCE_PASSES; passes++) {
        loop_pass(run, false);
    }
}

static CrashMoment end_in_play(Simulation *run) {
    static const CrashMoment moments[] = {
        [COMMIT_NONE] = CRASH_IDLE,
        [COMMIT_SUBMITTED] = CRASH_BEFORE_COMMIT,
        [COMMIT_WRITTEN] = CRASH_AFTER_COMMIT,
        [COMMIT_REPORTED] = CRASH_AFTER_COMMIT,
    };
    if (one_in(&run->random, 6)) {
        play_until_a_retry_works(run);
    } else if (one_in(&run->random, 4)) {
        play_for(run, between(&run->random, 1, 60));
    } else {
        light_fuse(run, one_in(&run->random, 3));
        play_for(run, 100);
    }
    CrashMoment moment = !run->disk.is_cut_off               ? moments[threads_commit_stage()]
                         : run->disk.fuse_file == FILE_WORLD ? CRASH_IN_CHECKPOINT
                                                             : CRASH_IN_COMMIT;
    run->disk.is_cut_off = true;
    stop(run);
    return moment;
}

static CrashMoment end_in_start(Simulation *run) {
    Error unused;
    light_fuse(run, false);
    run->setup.database = schema_open(&world_schema, run->setup.path, true, &unused);
    run->disk.is_cut_off = true;
    close_file(run);
    return CRASH_IN_START;
}

static CrashMoment end_at_once(Simulation *run) {
    run->disk.is_cut_off = true;
    stop(run);
    return CRASH_IDLE;
}

/* If only the process died, unsynced writes are still there, and
 * a later crash may take them. */
static void end_life(Simulation *run, CrashMoment moment) {
    Disk *disk = &run->disk;
    bool loses_power = !one_in(&run->random, 3);
    trace("the server ends at moment %d%s", moment, loses_power ? ", and the power fails" : "");
    if (loses_power) {
        disk_lose_power(disk);
    }
    if (moment == CRASH_MOMENT_COUNT) {
        run->tally->clean_stops++;
    } else {
        run->tally->crashes[moment]++;
        run->tally->power_losses += loses_power;
        run->crashes++;
    }
    for (FileId id = 0; id < FILE_COUNT; id++) {
        run->tally->fingerprint =
            checksum_of(buffer_bytes(&disk->files[id].cached), run->tally->fingerprint);
    }
    disk->is_cut_off = false;
    disk->fault = FAULT_NONE;
    disk->fuse = run->fault_passes = run->commit_passes = 0;
}

static void compare_copies(Simulation *run) {
    play_for(run, between(&run->random, 0, 100));
    loop_catch_up(run);
    check_copies(run);
}

static void live(Simulation *run) {
    start(run);
    run->sim->tick += DAY_TICKS - FIRST_DAY_TICKS;
    await_confirmations(run);
    commands_build_yards(run);
    herding_prepare(run);
    plot_build(run);
    await_confirmations(run);
    for (bool left_unsynced = false; run->crashes < run->plan.crashes;) {
        if (left_unsynced && !one_in(&run->random, 4)) {
            end_life(run, end_at_once(run));
        } else {
            compare_copies(run);

            end_life(run, one_in(&run->random, 12) ? end_in_stop(run) : end_in_play(run));
        }
        if (one_in(&run->random, 16) && run->crashes < run->plan.crashes) {
            end_life(run, end_in_start(run));
        }
        left_unsynced = run->disk.files[FILE_LOG].unsynced.count > 0;
        start(run);
    }
    compare_copies(run);
    stop(run);
}

static void add_sowing(Simulation *run) {
    for (const Feature *const *feature = stock_game.features; *feature; feature++) {
        ARRAY_PUSH(&run->features, *feature);
    }
    ARRAY_PUSH(&run->features, &sowing_feature);
    ARRAY_PUSH(&run->features, NULL);
    run->game = stock_game;
    run->game.features = run->features.items;
}

void simulate(Plan plan, const char *folder, RunTally *tally) {
    Simulation run = {plan, tally, mix_bits((uint64_t)plan.seed), .command_state = -1,
                      .visitors = {{"ada"}, {"bo"}, {"cy"}, {"dee"}}};
    run.terminal.shell = &run.frame.shell;
    run.disk =
        (Disk){.random = next_random(&run.random), &tally->disk, .ignores_sync = plan.ignore_sync};
    trace_begin(&run);
    char content[] = TESTS_DIR "/simulator/content", plugins[] = TESTS_DIR "/simulator/plugins";
    char *flags[] = {"--terrain",    "flat", "--villages", "false", "--seed",    "1",
                     "--sim-radius", "1",    "--content",  content, "--plugins", plugins};
    CommandLine line = {
        .groups = {{world_choice_options, &run.choice}, {settings_options, &run.settings}}};
    Error error;
    if (!command_line_parse(&line, COUNT_OF(flags), flags, &error) ||
        !extensions_read(&run.choice, &run.settings, &run.extensions, &error)) {
        fail("%s", error.message);
    }
    run.choice.folder = folder;
    create_world(&run);
    surveyor_init(&run.surveyor, &run.setup.content);
    run.surveyor.herd.tally = &tally->herd;
    add_sowing(&run);
    vfs_mount(&run.disk);

    live(&run);

    vfs_unmount();
    surveyor_free(&run.surveyor);
    ARRAY_FREE(&run.states);
    ARRAY_FREE(&run.features);
    setup_close(&run.setup);
    disk_free(&run.disk);
    extensions_free(&run.extensions);
    command_line_free(&line);
    trace_begin(NULL);
}
