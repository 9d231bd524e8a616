/* Runs worlds one after another, and reports what they went through. */
#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>
#include <unistd.h>

#include "storage/db/folder.h"
#include "tests/simulator/simulation.h"

static const Option options[] = {
    {"seed", OPTION_INTEGER, offsetof(Plan, seed), "N", "1",
     "Of the first world; each later one has the next", 0, 2000000000},
    {"crashes", OPTION_INTEGER, offsetof(Plan, crashes), "N", "100",
     "How many; a world lasts for 100", 1, 1000000000},
    {"ignore-sync", OPTION_SWITCH, offsetof(Plan, ignore_sync), NULL, NULL,
     "Use a disk that only pretends to sync, to see a run fail"},
    {"verbose", OPTION_SWITCH, offsetof(Plan, verbose), NULL, NULL, "Tell all that happens"},
    {0},
};

static char folder[] = P_tmpdir "/hamlet-simulator-XXXXXX";

static void empty_folder(void) {
    static const char *const names[] = {WORLD_FILE, "lock"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char *path = text_format("%s/%s", folder, names[i]);
        (void)unlink(path); /* it may not be there yet */
        free(path);
    }
}

static void remove_folder(void) {
    empty_folder();
    (void)rmdir(folder);
}

static json_t *counts(const char *const *names, const int64_t *values) {
    json_t *object = json_object();
    for (; *names; names++, values++) {
        memory_checked(json_object_set_new(object, *names, json_integer(*values)) ? NULL : object);
    }
    return object;
}

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

static json_t *report(const RunTally *tally) {
    const DiskTally *disk = &tally->disk;
    const HerdTally *herd = &tally->herd;
    return reply_ok(
        "{s:o,s:o,s:o,s:o,s:o,s:o}", "crashes",
        counts(NAMES("idle", "before_commit", "in_commit", "in_checkpoint", "after_commit",
                     "in_stop", "in_start"),
               tally->crashes),
        "confirmed",
        counts(NAMES("join", "dig", "place", "form", "break_machine", "turn", "craft", "move",
                     "move_in_window", "drop", "bucket", "wear", "open_grave", "command", "attack",
                     "feed", "shear", "lead", "name", "trade", "write"),
               tally->confirmed),
        "faults",
        counts(NAMES("power_losses", "sectors_dropped", "sectors_torn", "disk_full", "write_errors",
                     "sync_errors", "failed_commits", "slow_commits", "refused_for_disk",
                     "packets_lost", "disconnects", "refused_by_plugin", "overtaken_by_plugin"),
               (int64_t[]){tally->power_losses, disk->sectors_dropped, disk->sectors_torn,
                           disk->failed_calls[FAULT_FULL], disk->failed_calls[FAULT_WRITE],
                           disk->failed_calls[FAULT_SYNC], tally->failed_commits,
                           tally->slow_commits, tally->refused_for_disk, tally->packets_lost,
                           tally->disconnects, tally->refused_by_plugin,
                           tally->overtaken_by_plugin}),
        "totals",
        counts(NAMES("ticks", "commits", "clean_stops", "machines_checked", "copies_compared",
                     "water_checked", "water_due", "falls_resumed", "plants_checked",
                     "graves_checked", "coal_banked", "coal_in_purses", "block_timers_checked",
                     "signs_compared", "doors_checked", "overviews_checked", "plots_half_done"),
               (int64_t[]){tally->ticks, tally->commits, tally->clean_stops,
                           tally->machines_checked, tally->copies_compared, tally->water_checked,
                           tally->water_due, tally->falls_resumed, tally->plants_checked,
                           tally->graves_checked, tally->coal_banked, tally->coal_in_purses,
                           tally->block_timers_checked, tally->signs_compared, tally->doors_checked,
                           tally->overviews_checked, tally->plots_half_done}),
        "creatures",
        counts(NAMES("births", "deaths", "seeds_died", "revivals", "crossings", "stops",
                     "kill_rows", "rollbacks_resumed", "monsters_died"),
               (int64_t[]){herd->births, herd->deaths, herd->seeds_died, herd->revivals,
                           herd->crossings, herd->stops, herd->kill_rows, herd->rollbacks_resumed,
                           herd->monsters_died}),
        "fingerprint", json_sprintf("%016" PRIx64, tally->fingerprint));
}

static ExitStatus run_worlds(Plan plan) {
    if (sodium_init() < 0 || !mkdtemp(folder) || atexit(remove_folder) != 0) {
        return finish_with_error(EXIT_FAILED, &(Error){"cannot make a temporary folder"});
    }
    RunTally tally = {0};
    for (int left = plan.crashes; left > 0; left -= plan.crashes, plan.seed++) {
        plan.crashes = MIN_OF(left, CRASHES_PER_WORLD);
        /* Said beforehand, in case the process itself crashes. */
        (void)fprintf(stderr, "simulate --seed %d --crashes %d\n", plan.seed, plan.crashes);
        simulate(plan, folder, &tally);
        empty_folder();
    }
    return finish_with_reply(report(&tally));
}

int main(int argc, char **argv) {
    Plan plan = {0};
    CommandLine line = {"simulate [OPTIONS]",
                        "Crash a simulated server again and again, and check what it kept.",
                        "simulate --crashes 10000",
                        {{options, &plan}}};
    ExitStatus status;
    if (start_command(&line, argc - 1, argv + 1, &status)) {
        status = run_worlds(plan);
    }
    command_line_free(&line);
    return (int)status;
}
