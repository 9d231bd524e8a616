/* The table of commands, and those that concern the server as a whole. */
#include "server/admin/area_commands.h"
#include "server/admin/backups.h"
#include "server/admin/block_commands.h"
#include "server/admin/completion.h"
#include "server/admin/damage_commands.h"
#include "server/admin/history_commands.h"
#include "server/admin/locate_commands.h"
#include "server/admin/people_commands.h"
#include "server/admin/player_commands.h"
#include "server/admin/reload_command.h"
#include "server/admin/structure_commands.h"
#include "server/game/daytime.h"
#include "server/game/rules.h"

static json_t *run_status(Call *call) {
    const Game *game = call->admin->game;
    WorldStats stats = world_stats(game->world);
    return reply_ok(
        "{s:I,s:I,s:I,s:I,s:f,s:f,s:b,s:I,s:o}", "players", (json_int_t)game->players.count,
        "chunks_loaded", (json_int_t)stats.chunks_loaded, "chunks_generated",
        (json_int_t)stats.chunks_generated, "chunks_stored", (json_int_t)game->saving.chunks_stored,
        "tick_ms_p50", tick_times_percentile_ms(&call->admin->tick_times, 50), "tick_ms_p99",
        tick_times_percentile_ms(&call->admin->tick_times, 99), "saving_works",
        !game->saving.failing, "damaged_rows", (json_int_t)stats.damaged_rows, "plugins_stopped",
        plugins_stopped(call->admin->plugins));
}

static json_t *run_stop(Call *call) {
    call->admin->stop_asked = true;
    return reply_ok("{s:b}", "stopping", true);
}

static json_t *run_time(Call *call) {
    static const char *const names[] = {"sunrise", "noon", "sunset", "midnight", NULL};
    Game *game = call->admin->game;
    int quarter;
    int64_t time;
    Error error;
    if (text_to_choice(call->words[0], names, &quarter, &error)) {
        game_set_time_of_day(game, quarter * DAY_TICKS / 4);
    } else if (text_to_integer(call->words[0], 0, DAY_TICKS - 1, &time, &error)) {
        game_set_time_of_day(game, (int)time);
    } else if (call->word_count) {
        return reply_error("usage", "%s; or sunrise, noon, sunset or midnight", error.message);
    }
    return reply_ok("{s:i}", "time", game_time_of_day(game));
}

static json_t *run_seed(Call *call) {
    return reply_ok("{s:o}", "seed",
                    json_sprintf("%lld", (long long)call->admin->game->setup->profile.seed));
}

static json_t *run_spawn(Call *call) {
    Game *game = call->admin->game;
    if (call->has_column) {
        rules_set_option(game, "spawn",
                         json_pack("{s:i,s:i}", "x", call->column.x, "z", call->column.z));
    }
    return reply_ok("{s:[i,i]}", "spawn", game_spawn(game).x, game_spawn(game).z);
}

static json_t *run_help(Call *call) {
    json_t *lines = json_array();
    for (const Command *command = commands; command->name; command++) {
        const char *prefix = call_prefix_for(call, command);
        char synopsis[100];
        text_print(synopsis, sizeof synopsis, "%s%s %s", prefix, command->name, command->usage);
        if (command_role(command) > call_role(call)) {
            continue;
        }
        if (!call->word_count) {
            reply_append(lines, json_sprintf("%-44s %s", synopsis, command->help));
        } else if (command_starts_with(command, command_without_prefix(call->words[0]))) {
            reply_append(lines, json_string(synopsis));
            reply_append(lines, json_sprintf("  %s. Example: %s%s", command->help, prefix,
                                             command->example));
        }
    }
    ARRAY_EACH (i, &call->admin->game->added_commands) {
        const AddedCommand *added = &call->admin->game->added_commands.items[i];
        if (added->role <= call_role(call) && call_find_added(call, added->name) &&
            (!call->word_count || text_same_ignoring_case(added->name, call->words[0]))) {
            reply_append(lines, json_sprintf("%-44s %s", added->name, added->help));
        }
    }
    if (json_array_size(lines) == 0) {
        json_decref(lines);
        return reply_error("unknown_command", "there is no command \"%s\"", call->words[0]);
    }
    return reply_ok("{s:o}", "lines", lines);
}

static json_t *run_added(Call *call) {
    const Game *game = call->admin->game;
    return game->run_added_command(game->events.context, call->words[0], call->caller, call->text);
}

const Command added_command = {"", "[TEXT]", {ARGUMENT_OPTIONAL, ARGUMENT_TEXT}, run_added, true};

/* clang-format off */
const Command commands[] = {
    {"status", "", {ARGUMENT_END}, run_status, false,
     "Show players, chunks and tick times", "status", ROLE_MODERATOR, true},
    {"players", "", {ARGUMENT_END}, run_players, false,
     "List who is online", "players", ROLE_GUEST, true},
    {"say", "TEXT", {ARGUMENT_TEXT}, run_say, false,
     "Tell everyone, as the server", "say Restarting in a minute", ROLE_MODERATOR},
    {"kick", "NAME [REASON]", {ARGUMENT_PLAYER, ARGUMENT_OPTIONAL, ARGUMENT_TEXT}, run_kick, false,
     "Disconnect a player", "kick ada Mind the crops", ROLE_MODERATOR},
    {"ban", "NAME_OR_ADDRESS [DURATION] [REASON]", {ARGUMENT_WORD, ARGUMENT_OPTIONAL, ARGUMENT_TEXT},
     run_ban, true, "Keep out a name, an address or a range", "ban ada 7d Griefing", ROLE_MODERATOR},
    {"unban", "NAME_OR_ADDRESS", {ARGUMENT_WORD}, run_unban, true,
     "End a ban", "unban 203.0.113.0/24", ROLE_MODERATOR},
    {"bans", "", {ARGUMENT_END}, run_bans, false,
     "List the bans in force", "bans", ROLE_MODERATOR, true},
    {"allowlist on", "", {ARGUMENT_END}, run_allowlist_on, true,
     "Admit only those on it, moderators and admins", "allowlist on"},
    {"allowlist off", "", {ARGUMENT_END}, run_allowlist_off, true,
     "Admit everyone", "allowlist off"},
    {"allowlist add", "NAME [KEY]", {ARGUMENT_WORD, ARGUMENT_OPTIONAL, ARGUMENT_TEXT},
     run_allowlist_add, true, "Give a place; a new name without KEY gets a claim code",
     "allowlist add ada", ROLE_MODERATOR},
    {"allowlist remove", "NAME", {ARGUMENT_PLAYER}, run_allowlist_remove, true,
     "Take a place away", "allowlist remove ada", ROLE_MODERATOR},
    {"allowlist list", "", {ARGUMENT_END}, run_allowlist_list, false,
     "Show who has one", "allowlist list", ROLE_MODERATOR, true},
    {"role", "NAME ROLE [KEY]", {ARGUMENT_WORD, ARGUMENT_WORD, ARGUMENT_OPTIONAL, ARGUMENT_TEXT},
     run_role, true, "Make a player a guest, player, moderator or admin", "role ada admin"},
    {"reset", "NAME [KEY]", {ARGUMENT_WORD, ARGUMENT_OPTIONAL, ARGUMENT_TEXT}, run_reset, true,
     "Replace a lost key with KEY, or with a claim code", "reset ada"},
    {"area add", "AREA X0 Z0 X1 Z1 [OWNER]",
     {ARGUMENT_WORD, ARGUMENT_COLUMN, ARGUMENT_COLUMN, ARGUMENT_OPTIONAL, ARGUMENT_PLAYER},
     run_area_add, true, "Protect land, at every height", "area add farm 20 20 60 50", ROLE_PLAYER},
    {"area remove", "AREA", {ARGUMENT_WORD}, run_area_remove, true,
     "End its protection", "area remove farm", ROLE_PLAYER},
    {"area trust", "AREA NAME", {ARGUMENT_WORD, ARGUMENT_PLAYER}, run_area_trust, true,
     "Make a player a member", "area trust farm bo", ROLE_PLAYER},
    {"area untrust", "AREA NAME", {ARGUMENT_WORD, ARGUMENT_PLAYER}, run_area_untrust, true,
     "End a membership", "area untrust farm bo", ROLE_PLAYER},
    {"area list", "", {ARGUMENT_END}, run_area_list, false,
     "List your areas; for a moderator, all", "area list", ROLE_PLAYER, true},
    {"area at", "X Z", {ARGUMENT_COLUMN}, run_area_at, false,
     "Show the area that is there", "area at 30 40", ROLE_PLAYER, true},
    {"history", "X Y Z", {ARGUMENT_CORNER}, run_history, false,
     "Show who last changed a block, or its contents", "history 8 5 7", ROLE_MODERATOR, true},
    {"rollback", "NAME DURATION [X Z RADIUS] [preview]",
     {ARGUMENT_PLAYER, ARGUMENT_WORD, ARGUMENT_OPTIONAL, ARGUMENT_TEXT}, run_rollback, true,
     "Take back what a player did", "rollback ada 2h preview", ROLE_MODERATOR},
    {"undo", "", {ARGUMENT_END}, run_undo, true,
     "Take back the last rollback", "undo", ROLE_MODERATOR},
    {"getblock", "X Y Z", {ARGUMENT_CELL}, run_getblock, false,
     "Show a block", "getblock 0 64 -17", ROLE_ADMIN, true},
    {"setblock", "X Y Z BLOCK", {ARGUMENT_CELL, ARGUMENT_BLOCK}, run_fill, true,
     "Set a block", "setblock 0 64 -17 log[axis=x]"},
    {"fill", "X0 Y0 Z0 X1 Y1 Z1 BLOCK", {ARGUMENT_CELL, ARGUMENT_CELL, ARGUMENT_BLOCK}, run_fill, true,
     "Set every block of a box", "fill 7 4 5 9 6 7 coke_brick"},
    {"machine", "X Y Z", {ARGUMENT_CELL}, run_machine, false,
     "Show the machine that has this part", "machine 8 5 7", ROLE_MODERATOR, true},
    {"tp", "NAME X Y Z", {ARGUMENT_PLAYER, ARGUMENT_POINT}, run_teleport, true,
     "Put a player's feet there", "tp ada 8.5 64 -10.5", ROLE_MODERATOR},
    {"transfer", "NAME WORLD", {ARGUMENT_PLAYER, ARGUMENT_WORD}, run_transfer, false,
     "Send a player to another world of the network", "transfer ada mines"},
    {"player", "NAME", {ARGUMENT_PLAYER}, run_player, false,
     "Show a player's place, mode and items", "player ada", ROLE_MODERATOR, true},
    {"give", "NAME ITEM [COUNT]", {ARGUMENT_PLAYER, ARGUMENT_WORD, ARGUMENT_OPTIONAL, ARGUMENT_WORD},
     run_give, true, "Give a player as many as fit", "give ada coke_brick 27"},
    {"mode", "NAME MODE", {ARGUMENT_PLAYER, ARGUMENT_WORD}, run_mode, true,
     "Let a player play in survival or creative", "mode ada creative"},
    {"contents", "X Y Z", {ARGUMENT_CELL}, run_contents, false,
     "Show what a chest or a machine holds", "contents 8 5 7", ROLE_MODERATOR, true},
    {"forceload add", "X Z", {ARGUMENT_COLUMN}, run_forceload_add, true,
     "Keep the chunk at that block ticking", "forceload add 100 -40"},
    {"forceload remove", "X Z", {ARGUMENT_COLUMN}, run_forceload_remove, true,
     "Let it rest when nobody is near", "forceload remove 100 -40"},
    {"forceload list", "", {ARGUMENT_END}, run_forceload_list, false,
     "Show a corner of each such chunk", "forceload list", ROLE_ADMIN, true},
    {"time", "[TIME]", {ARGUMENT_OPTIONAL, ARGUMENT_WORD}, run_time, true,
     "Show or set the time of day, in ticks from sunrise", "time midnight", ROLE_MODERATOR},
    {"spawn", "[X Z]", {ARGUMENT_OPTIONAL, ARGUMENT_COLUMN}, run_spawn, true,
     "Show or set where new players start", "spawn 120 -40"},
    {"seed", "", {ARGUMENT_END}, run_seed, false,
     "Show the world's seed", "seed"},
    {"locate village", "[X Z]", {ARGUMENT_OPTIONAL, ARGUMENT_COLUMN}, run_locate_village, false,
     "Find the village nearest the spawn, or X Z", "locate village 2000 -500", ROLE_ADMIN, true},
    {"locate biome", "BIOME [X Z]", {ARGUMENT_WORD, ARGUMENT_OPTIONAL, ARGUMENT_COLUMN},
     run_locate_biome, false, "Find the nearest land or sea of a biome", "locate biome desert", ROLE_ADMIN, true},
    {"locate deposit", "[KIND [X Z]]", {ARGUMENT_OPTIONAL, ARGUMENT_WORD, ARGUMENT_COLUMN},
     run_locate_deposit, false, "Find the nearest mineral or oil", "locate deposit hematite", ROLE_ADMIN, true},
    {"structure save", "NAME X0 Y0 Z0 X1 Y1 Z1 [replace]",
     {ARGUMENT_WORD, ARGUMENT_CELL, ARGUMENT_CELL, ARGUMENT_OPTIONAL, ARGUMENT_WORD},
     run_structure_save, false, "Save a box as a template", "structure save hut 0 4 0 6 9 6"},
    {"structure place", "NAME X Y Z [TURNS] [mirrored]",
     {ARGUMENT_WORD, ARGUMENT_CORNER, ARGUMENT_OPTIONAL, ARGUMENT_WORD, ARGUMENT_WORD},
     run_structure_place, true, "Stamp a template, with its lowest north-west corner there",
     "structure place coke_oven 7 4 5 1"},
    {"structure list", "", {ARGUMENT_END}, run_structure_list, false,
     "List the templates that can be placed", "structure list", ROLE_ADMIN, true},
    {"reload", "", {ARGUMENT_END}, run_reload, false,
     "Read the settings, plugins and network again", "reload"},
    {"names", "LIST [START]", {ARGUMENT_WORD, ARGUMENT_OPTIONAL, ARGUMENT_WORD},
     run_names, false, "List blocks, items, players or plugins' commands", "names blocks coke", ROLE_ADMIN, true},
    {"backup", "DIR", {ARGUMENT_TEXT}, run_backup, false,
     "Copy the world to a new folder", "backup /var/backups/hamlet/monday"},
    {"damage list", "", {ARGUMENT_END}, run_damage_list, false,
     "List the damaged rules and players, and what they close", "damage list", ROLE_MODERATOR, true},
    {"damage clear", "ROW", {ARGUMENT_TEXT}, run_damage_clear, true,
     "Give up a damaged row", "damage clear area farm"},
    {"stop", "", {ARGUMENT_END}, run_stop, false,
     "Save and stop the server", "stop"},
    {"help", "[COMMAND]", {ARGUMENT_OPTIONAL, ARGUMENT_WORD}, run_help, false,
     "List the commands, or show one's example", "help fill", ROLE_GUEST, true},
    {0},
};
/* clang-format on */

bool command_starts_with(const Command *command, const char *words) {
    size_t size = strlen(words);
    return strncasecmp(command->name, words, size) == 0 &&
           (command->name[size] == '\0' || command->name[size] == ' ');
}

bool command_is_built_in(const char *name) {
    const Command *command = commands;
    while (command->name && !command_starts_with(command, name)) {
        command++;
    }
    return command->name != NULL;
}
