/* The commands that operate the server. */
#include "server/command/arguments.h"
#include "server/game/creatures/creatures.h"
#include "server/ops/backups.h"
#include "server/ops/operations.h"
#include "server/sim/commits.h"

static json_t *mod_costs_json(const Plugins *plugins) {
    json_t *list = json_array();
    ModCosts it;
    for (size_t i = 0; plugins_costs(plugins, i, &it); i++) {
        reply_append(list, json_pack("{s:s,s:f,s:I,s:I,s:I,s:I}", "mod", it.name, "ms_per_tick",
                                     (double)it.us_per_tick / 1000, "ms_total",
                                     (json_int_t)(it.total_us / 1000), "calls",
                                     (json_int_t)it.calls, "failures", (json_int_t)it.failures,
                                     "memory_kib", (json_int_t)(it.memory_bytes >> 10)));
    }
    return list;
}

static json_t *run_status(Call *call) {
    const Sim *sim = call->sim;
    WorldStats stats = world_stats(sim->world);
    json_t *reply = reply_ok(
        "{s:I,s:I,s:I,s:I,s:f,s:f,s:f,s:b,s:I,s:o,s:s?,s:I,s:I,s:I,s:o}", "players",
        (json_int_t)players_online(sim)->count, "chunks_loaded", (json_int_t)stats.chunks_loaded,
        "chunks_generated", (json_int_t)stats.chunks_generated, "chunks_stored",
        (json_int_t)commit_stats(sim).chunks_stored, "tick_ms_p50",
        tick_times_percentile_ms(&call->shell->operations->tick_times, 50), "tick_ms_p99",
        tick_times_percentile_ms(&call->shell->operations->tick_times, 99), "tick_ms_max",
        tick_times_percentile_ms(&call->shell->operations->tick_times, 100), "saving_works",
        !commit_failure(sim), "damaged_rows", (json_int_t)stats.damaged_rows, "plugins_stopped",
        plugins_stopped(call->shell->operations->plugins), "link",
        web_link(call->shell->operations->web), "websockets",
        (json_int_t)web_figures(call->shell->operations->web).websockets, "creatures_active",
        (json_int_t)creature_counts(sim).active, "creatures_kept",
        (json_int_t)creature_counts(sim).kept, "mod_costs",
        mod_costs_json(call->shell->operations->plugins));
    reply_put(reply, "overloaded", json_boolean(call->shell->operations->overload->is_on));
    reply_put(reply, "mods", extensions_list_mods(call->shell));
    return reply;
}

/* clang-format off */
const Command status_commands[] = {
    {"status", ROLE_MODERATOR, COMMAND_LOOKS, run_status,
     "Show players, chunks and tick times", "status",
     .says = "{players:player} online. Half of the ticks take up to {tick_ms_p50} ms, and 99% "
             "up to {tick_ms_p99} ms.[{?overloaded} The server is overloaded.]\n"
             "{chunks_loaded:chunk} loaded, {chunks_generated} "
             "generated and {chunks_stored} stored. Creatures: {creatures_active} active, "
             "{creatures_kept} kept.\n[{?saving_works}Saving works.|SAVING FAILS: "
             "see the log.][\nFound {damaged_rows:damaged row}.][\nThese plugins are stopped: "
             "{plugins_stopped}.][\nThe link is {link} and has {websockets:browser}.|\nThe link is "
             "{link}][\n{each mods}Mod: {name} {version}]"
             "[\n{each mod_costs}The mod {mod} takes {ms_per_tick} ms a tick and "
             "{memory_kib} KiB; in all {ms_total} ms, {calls:call} and {failures:failure}.]"},
    {0},
};

const Command operating_commands[] = {
    {"reload", ROLE_ADMIN, COMMAND_ACTS, run_reload,
     "Read the settings, mods, plugins and network again", "reload",
     .says = "Reloaded. [These settings changed: {changed}.|No setting in use changed.][\nThese "
             "need a restart: {needs_restart}.][\nThe allowlist turned out {kicked:player}.][\n"
             "Plugins in force: {plugins}.][\nStopped: {plugins_stopped}.][\nGone: "
             "{plugins_removed}.][\nAsked {asked_to_rejoin:player} to join again.][\nThe "
             "certificate is good until {certificate_expires}.][\nContent has changed, and needs a "
             "restart: {content_changed}.][\nNew mods that wait for it: {mods_waiting}.]"},
    {"backup", ROLE_ADMIN, COMMAND_ACTS, run_backup,
     "Copy the world to a new folder", "backup /var/backups/hamlet/monday",
     {{"DIR", &text_argument}},
     .says = "The world is copied to {backup}.[ So are {holds}.][ It does not hold {missing}.]"},
    {"stop", ROLE_ADMIN, COMMAND_ACTS, run_stop,
     "Save and stop the server", "stop",
     .says = "Saving and stopping."},
    {"stop", ROLE_ADMIN, COMMAND_ACTS, run_stop,
     "Do so later, and warn the players until then", "stop 5m Back in a moment",
     {{"DELAY", &duration_argument}, {"REASON", &text_argument, true}},
     .says = "[The server stops in {in}; stop cancel calls that off.|Saving and stopping.]"},
    {"stop cancel", ROLE_ADMIN, COMMAND_ACTS, run_stop_cancel,
     "Call that off", "stop cancel",
     .says = "The stop is called off."},
    {0},
};
/* clang-format on */
