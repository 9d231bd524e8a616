/* The table of commands, and those that concern the server as a whole. */
#include "server/admin/block_commands.h"
#include "server/game/movement.h"

static json_t *run_status(Call *call) {
    const Game *game = call->admin->game;
    WorldStats stats = world_stats(game->world);
    return reply_ok("{s:I,s:I,s:I,s:I,s:f,s:f,s:b}", "players", (json_int_t)game->players.count,
                    "chunks_loaded", (json_int_t)stats.chunks_loaded, "chunks_generated",
                    (json_int_t)stats.chunks_generated, "chunks_stored",
                    (json_int_t)game->saving.chunks_stored, "tick_ms_p50",
                    tick_times_percentile_ms(&call->admin->tick_times, 50), "tick_ms_p99",
                    tick_times_percentile_ms(&call->admin->tick_times, 99), "saving_works",
                    !game->saving.failing);
}

static json_t *run_teleport(Call *call) {
    movement_teleport(call->admin->game, call->account, call->point);
    return reply_ok("{}");
}

static json_t *run_stop(Call *call) {
    call->admin->stop_asked = true;
    return reply_ok("{s:b}", "stopping", true);
}

static json_t *run_help(Call *call) {
    const Command *asked = command_named(call->word);
    if (call->word[0] && !asked) {
        return reply_error("unknown_command", "there is no command \"%s\"", call->word);
    }
    json_t *lines = json_array();
    for (const Command *command = commands; command->name; command++) {
        char synopsis[64];
        text_print(synopsis, sizeof synopsis, "%s %s", command->name, command->usage);
        if (!asked || command == asked) {
            reply_append(lines, json_sprintf("%-30s%s", synopsis, command->help));
        }
    }
    reply_append(lines, json_sprintf("Example: %s", asked ? asked->example : "help fill"));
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
    {"stop", "", {ARGUMENT_END}, run_stop, false,
     "Save and stop the server", "stop"},
    {"help", "[COMMAND]", {ARGUMENT_WORD}, run_help, false,
     "List the commands, or show one's example", "help fill"},
    {0},
};
/* clang-format on */

const Command *command_named(const char *name) {
    for (const Command *command = commands; command->name; command++) {
        if (text_same_ignoring_case(command->name, name)) {
            return command;
        }
    }
    return NULL;
}
