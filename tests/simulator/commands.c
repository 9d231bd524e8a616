/* An admin at the console. */
#include <stdarg.h>

#include "server/game/rollback/rollback.h"
#include "tests/simulator/simulation.h"

enum { ROLLBACK_CELLS_MAX = 200 }; /* in a pass: a few entries */

/* From the middle of a yard. Items go round the four hoppers without end, over both borders. There
 * is one source of water, since two could make a third by themselves; buckets too are used only
 * there. */
static const struct {
    BlockPos at;
    const char *block;
} fixtures[] = {
    {{-1, 2, -1}, "hopper[facing=east]"},
    {{0, 2, -1}, "hopper[facing=south]"},
    {{0, 2, 0}, "hopper[facing=west]"},
    {{-1, 2, 0}, "hopper[facing=north]"},
    {{1, 0, -1}, "hopper[facing=south]"},
    {{1, 0, 0}, "chest"},
    {{-1, 0, -4}, "hopper[facing=east]"},
    {{0, 0, -4}, "conveyor[facing=east]"},
    {{1, 0, -4}, "chest"},
    {{-4, 0, 0}, "chest"},
    {{3, 0, 2}, "workbench"},
    {SPRING, "water"},
    {DOOR, "door"},
    {{3, 0, -2}, "sign"},
    {{2, 9, -2}, "sand"},
    {{-1, 12, -3}, "sand"},
};

static const struct {
    const char *item;
    int count;
} kit[] = {{"lasting_hammer", 1}, {"lasting_pickaxe", 1},
           {"log", 24},           {"mill_brick", 8},
           {"coke_brick", 8},     {"hopper", 4},
           {"conveyor", 2},       {"coal", 8},
           {"sand", 8},           {"bean", 6},
           {"sprout", 4},         {"bucket", 1},
           {"lasting_helmet", 1}, {"sign", 3},
           {"purse", 1}};

void commands_type(Simulation *run, const char *format, ...) {
    char line[200];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    trace("the admin types %s", line);
    buffer_append(&run->terminal.input, line, strlen(line));
    buffer_append(&run->terminal.input, "\n", 1);
}

static void fill(Simulation *run, BlockPos low, BlockPos size, const char *block) {
    commands_type(run, "fill %d %d %d %d %d %d %s", low.x, low.y, low.z, low.x + size.x - 1,
                  low.y + size.y - 1, low.z + size.z - 1, block);
}

static void build_cube(Simulation *run, BlockPos middle, const Cube *cube) {
    fill(run, block_plus(middle, cube->corner), (BlockPos){cube->edge, cube->edge, cube->edge},
         cube->brick);
}

static void set_fixture(Simulation *run, BlockPos middle, size_t index) {
    BlockPos at = block_plus(middle, fixtures[index].at);
    commands_type(run, "setblock %d %d %d %s", at.x, at.y, at.z, fixtures[index].block);
}

static void teleport(Simulation *run, const char *name, BlockPos middle) {
    int x = middle.x + between(&run->random, -4, 3);
    commands_type(run, "tp %s %.1f %d %.1f", name, x + 0.5, middle.y,
                  middle.z + between(&run->random, -4, 3) + 0.5);
}

void commands_build_yards(Simulation *run) {
    for (int yard = 0; yard < YARDS; yard++) {
        for (const Cube *cube = cubes; cube < cubes + CUBES; cube++) {
            build_cube(run, yard_middles[yard], cube);
        }
        for (size_t i = 0; i < COUNT_OF(fixtures); i++) {
            set_fixture(run, yard_middles[yard], i);
        }
    }
    for (const Visitor *visitor = run->visitors; visitor < run->visitors + VISITORS; visitor++) {
        teleport(run, visitor->name, yard_middles[0]);
        for (size_t i = 0; i < COUNT_OF(kit); i++) {
            commands_type(run, "give %s %s %d", visitor->name, kit[i].item, kit[i].count);
        }
    }
}

void commands_type_one(Simulation *run) {
    uint64_t *random = &run->random;
    BlockPos middle = yard_middles[one_in(random, 4)];
    const char *name = ANY_OF(random, run->visitors).name;
    int choice = between(random, 0, 16), item = between(random, 0, COUNT_OF(kit) - 1);
    if (choice < 5) {
        set_fixture(run, middle, (size_t)between(random, 0, COUNT_OF(fixtures) - 1));
    } else if (choice < 7) {
        build_cube(run, middle, &ANY_OF(random, cubes));
    } else if (choice < 10) {
        commands_type(run, "give %s %s %d", name, kit[item].item, kit[item].count);
    } else if (choice < 13) {
        teleport(run, name, middle);
    } else if (choice == 13) {
        middle.x += between(random, -4, 3);
        fill(run, block_plus(middle, (BlockPos){0, 0, -4}), (BlockPos){1, 3, 8}, "air");
    } else if (choice == 14) {
        commands_type(run, "forceload %s %d %d", one_in(random, 4) ? "add" : "remove", middle.x,
                      middle.z);
    } else if (choice == 15) {
        middle.y += between(random, 15, 30); /* a fall that hurts, or kills */
        teleport(run, name, middle);
    } else {
        commands_type(run, "time %d", between(random, 0, DAY_TICKS - 1));
    }
}

void commands_advance(Simulation *run) {
    if (!run->terminal.busy && run->terminal.input.size == 0) {
        return;
    }
    int64_t before = (int64_t)run->states.count - 1;
    if (rollback_is_under_way(run->sim)) { /* so that crashes find it half done */
        run->frame.shell.cell_allowance = between(&run->random, 1, ROLLBACK_CELLS_MAX);
    }
    json_t *reply = terminal_advance(&run->terminal);
    int64_t after = oracle_note_command(run);
    run->command_state = after > before ? after : run->command_state;
    if (!reply) {
        return;
    }
    if (json_is_true(json_object_get(reply, "ok")) && run->command_state >= 0) {
        oracle_confirm(run, run->command_state, "the console", 0);
        run->tally->confirmed[ACT_COMMAND]++;
    }
    run->command_state = -1;
    char *text = reply_text(reply);
    trace("the console answers %s", text);
    free(text);
}

void commands_abandon(Simulation *run) {
    terminal_free(&run->terminal);
    run->terminal = (Terminal){&run->frame.shell};
    run->command_state = -1;
}
