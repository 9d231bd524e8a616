/* An admin at the console. */
#include <stdarg.h>

#include "tests/simulator/simulation.h"

/* From the middle of a yard. Items go round the four hoppers without end, over both borders. There
 * is one source of water, since two could make a third by themselves. */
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
    {{-3, 0, 2}, "water"},
};

static const struct {
    const char *item;
    int count;
} kit[] = {{"lasting_hammer", 1}, {"lasting_pickaxe", 1}, {"log", 24},     {"mill_brick", 8},
           {"coke_brick", 8},     {"hopper", 4},          {"conveyor", 2}, {"coal", 8}};

PRINTF_LIKE(2) static void type(Simulation *sim, const char *format, ...) {
    char line[200];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    trace("the admin types %s", line);
    buffer_append(&sim->terminal.input, line, strlen(line));
    buffer_append(&sim->terminal.input, "\n", 1);
}

static void fill(Simulation *sim, BlockPos low, BlockPos size, const char *block) {
    type(sim, "fill %d %d %d %d %d %d %s", low.x, low.y, low.z, low.x + size.x - 1,
         low.y + size.y - 1, low.z + size.z - 1, block);
}

static void build_cube(Simulation *sim, BlockPos middle, const Cube *cube) {
    fill(sim, block_plus(middle, cube->corner), (BlockPos){cube->edge, cube->edge, cube->edge},
         cube->brick);
}

static void set_fixture(Simulation *sim, BlockPos middle, size_t index) {
    BlockPos at = block_plus(middle, fixtures[index].at);
    type(sim, "setblock %d %d %d %s", at.x, at.y, at.z, fixtures[index].block);
}

static void teleport(Simulation *sim, const char *name, BlockPos middle) {
    int x = middle.x + between(&sim->random, -4, 3);
    type(sim, "tp %s %.1f %d %.1f", name, x + 0.5, middle.y,
         middle.z + between(&sim->random, -4, 3) + 0.5);
}

void commands_build_yards(Simulation *sim) {
    for (int yard = 0; yard < YARDS; yard++) {
        for (const Cube *cube = cubes; cube < cubes + CUBES; cube++) {
            build_cube(sim, yard_middles[yard], cube);
        }
        for (size_t i = 0; i < COUNT_OF(fixtures); i++) {
            set_fixture(sim, yard_middles[yard], i);
        }
    }
    for (const Visitor *visitor = sim->visitors; visitor < sim->visitors + VISITORS; visitor++) {
        teleport(sim, visitor->name, yard_middles[0]);
        for (size_t i = 0; i < COUNT_OF(kit); i++) {
            type(sim, "give %s %s %d", visitor->name, kit[i].item, kit[i].count);
        }
    }
}

void commands_type_one(Simulation *sim) {
    uint64_t *random = &sim->random;
    BlockPos middle = yard_middles[one_in(random, 4)];
    const char *name = ANY_OF(random, sim->visitors).name;
    int choice = between(random, 0, 15), item = between(random, 0, COUNT_OF(kit) - 1);
    if (choice < 5) {
        set_fixture(sim, middle, (size_t)between(random, 0, COUNT_OF(fixtures) - 1));
    } else if (choice < 7) {
        build_cube(sim, middle, &ANY_OF(random, cubes));
    } else if (choice < 10) {
        type(sim, "give %s %s %d", name, kit[item].item, kit[item].count);
    } else if (choice < 13) {
        teleport(sim, name, middle);
    } else if (choice == 13) {
        middle.x += between(random, -4, 3);
        fill(sim, block_plus(middle, (BlockPos){0, 0, -4}), (BlockPos){1, 3, 8}, "air");
    } else if (choice == 14) {
        type(sim, "forceload %s %d %d", one_in(random, 4) ? "add" : "remove", middle.x, middle.z);
    } else {
        type(sim, "time %d", between(random, 0, DAY_TICKS - 1));
    }
}

void commands_advance(Simulation *sim) {
    if (!sim->terminal.busy && sim->terminal.input.size == 0) {
        return;
    }
    int64_t before = (int64_t)sim->states.count - 1;
    json_t *reply = terminal_advance(&sim->terminal);
    int64_t after = oracle_note_command(sim);
    sim->command_state = after > before ? after : sim->command_state;
    if (!reply) {
        return;
    }
    if (json_is_true(json_object_get(reply, "ok")) && sim->command_state >= 0) {
        oracle_confirm(sim, sim->command_state, "the console", 0);
        sim->tally->confirmed[ACT_COMMAND]++;
    }
    sim->command_state = -1;
    char *text = reply_text(reply);
    trace("the console answers %s", text);
    free(text);
}

void commands_abandon(Simulation *sim) {
    if (sim->terminal.busy) {
        json_decref(sim->terminal.call.reply);
    }
    terminal_free(&sim->terminal);
    sim->terminal = (Terminal){&sim->admin};
    sim->command_state = -1;
}
