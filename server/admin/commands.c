/* The table of commands, and those that concern the server as a whole. */
#include "server/admin/block_commands.h"
#include "server/admin/place_commands.h"
#include "server/admin/player_commands.h"
#include "server/admin/structure_commands.h"
#include "server/game/daytime.h"

static json_t *run_status(Call *call) {
    const Game *game = call->admin->game;
    WorldStats stats = world_stats(game->world);
    return reply_ok("{s:I,s:I,s:I,s:I,s:f,s:f,s:b,s:I}", "players", (json_int_t)game->players.count,
                    "chunks_loaded", (json_int_t)stats.chunks_loaded, "chunks_generated",
                    (json_int_t)stats.chunks_generated, "chunks_stored",
                    (json_int_t)game->saving.chunks_stored, "tick_ms_p50",
                    tick_times_percentile_ms(&call->admin->tick_times, 50), "tick_ms_p99",
                    tick_times_percentile_ms(&call->admin->tick_times, 99), "saving_works",
                    !game->saving.failing, "damaged_rows", (json_int_t)stats.damaged_rows);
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

static json_t *run_help(Call *call) {
    json_t *lines = json_array();
    for (const Command *command = commands; command->name; command++) {
        char synopsis[100];
        text_print(synopsis, sizeof synopsis, "%s %s", command->name, command->usage);
        if (!call->word_count) {
            reply_append(lines, json_sprintf("%-36s %s", synopsis, command->help));
        } else if (command_starts_with(command, call->words[0])) {
            reply_append(lines, json_string(synopsis));
            reply_append(lines, json_sprintf("  %s. Example: %s", command->help, command->example));
        }
    }
    if (json_array_size(lines) == 0) {
        json_decref(lines);
        return reply_error("unknown_command", "there is no command \"%s\"", call->words[0]);
    }
    return reply_ok("{s:o}", "lines", lines);
}

/* clang-format off */
const Command commands[] = {
    {"status", "", {ARGUMENT_END}, run_status, false,
     "Show players, chunks and tick times", "status"},
    {"getblock", "X Y Z", {ARGUMENT_CELL}, run_getblock, false,
     "Show a block", "getblock 0 64 -17"},
    {"setblock", "X Y Z BLOCK", {ARGUMENT_CELL, ARGUMENT_BLOCK}, run_fill, true,
     "Set a block", "setblock 0 64 -17 log[axis=x]"},
    {"fill", "X0 Y0 Z0 X1 Y1 Z1 BLOCK", {ARGUMENT_CELL, ARGUMENT_CELL, ARGUMENT_BLOCK}, run_fill, true,
     "Set every block of a box", "fill 7 4 5 9 6 7 coke_brick"},
    {"machine", "X Y Z", {ARGUMENT_CELL}, run_machine, false,
     "Show the machine that has this part", "machine 8 5 7"},
    {"tp", "NAME X Y Z", {ARGUMENT_PLAYER, ARGUMENT_POINT}, run_teleport, true,
     "Put a player's feet there", "tp ada 8.5 64 -10.5"},
    {"player", "NAME", {ARGUMENT_PLAYER}, run_player, false,
     "Show a player's place, mode and items", "player ada"},
    {"give", "NAME ITEM [COUNT]", {ARGUMENT_PLAYER, ARGUMENT_WORD, ARGUMENT_OPTIONAL, ARGUMENT_WORD},
     run_give, true, "Give a player as many as fit", "give ada coke_brick 27"},
    {"mode", "NAME MODE", {ARGUMENT_PLAYER, ARGUMENT_WORD}, run_mode, true,
     "Let a player play in survival or creative", "mode ada creative"},
    {"contents", "X Y Z", {ARGUMENT_CELL}, run_contents, false,
     "Show what a chest or a machine holds", "contents 8 5 7"},
    {"forceload add", "X Z", {ARGUMENT_COLUMN}, run_forceload_add, true,
     "Keep the chunk at that block ticking", "forceload add 100 -40"},
    {"forceload remove", "X Z", {ARGUMENT_COLUMN}, run_forceload_remove, true,
     "Let it rest when nobody is near", "forceload remove 100 -40"},
    {"forceload list", "", {ARGUMENT_END}, run_forceload_list, false,
     "Show a corner of each such chunk", "forceload list"},
    {"time", "[TIME]", {ARGUMENT_OPTIONAL, ARGUMENT_WORD}, run_time, true,
     "Show or set the time of day, in ticks from sunrise", "time midnight"},
    {"locate village", "[X Z]", {ARGUMENT_OPTIONAL, ARGUMENT_COLUMN}, run_locate_village, false,
     "Find the village nearest the spawn, or X Z", "locate village 2000 -500"},
    {"locate biome", "BIOME [X Z]", {ARGUMENT_WORD, ARGUMENT_OPTIONAL, ARGUMENT_COLUMN},
     run_locate_biome, false, "Find the nearest land or sea of a biome", "locate biome desert"},
    {"locate deposit", "[KIND [X Z]]", {ARGUMENT_OPTIONAL, ARGUMENT_WORD, ARGUMENT_COLUMN},
     run_locate_deposit, false, "Find the nearest mineral or oil", "locate deposit hematite"},
    {"structure save", "NAME X0 Y0 Z0 X1 Y1 Z1 [replace]",
     {ARGUMENT_WORD, ARGUMENT_CELL, ARGUMENT_CELL, ARGUMENT_OPTIONAL, ARGUMENT_WORD},
     run_structure_save, false, "Save a box as a template", "structure save hut 0 4 0 6 9 6"},
    {"structure place", "NAME X Y Z [TURNS] [mirrored]",
     {ARGUMENT_WORD, ARGUMENT_CORNER, ARGUMENT_OPTIONAL, ARGUMENT_WORD, ARGUMENT_WORD},
     run_structure_place, true, "Stamp a template, with its lowest north-west corner there",
     "structure place coke_oven 7 4 5 1"},
    {"structure list", "", {ARGUMENT_END}, run_structure_list, false,
     "List the templates that can be placed", "structure list"},
    {"stop", "", {ARGUMENT_END}, run_stop, false,
     "Save and stop the server", "stop"},
    {"help", "[COMMAND]", {ARGUMENT_OPTIONAL, ARGUMENT_WORD}, run_help, false,
     "List the commands, or show one's example", "help fill"},
    {0},
};
/* clang-format on */

bool command_starts_with(const Command *command, const char *words) {
    size_t size = strlen(words);
    return strncasecmp(command->name, words, size) == 0 &&
           (command->name[size] == '\0' || command->name[size] == ' ');
}
