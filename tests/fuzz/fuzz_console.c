/* Console lines: each is parsed, and most are run on a real game. */
#include "server/app/app.h"
#include "server/command/arguments.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/yard.h"

enum { LINES_MAX = 8, EDGE_MAX = 40 };

/* Only these are run, so that no input can stop the server or name a file outside its world. */
static const char *const harmless[] = {
    "status",     "getblock",  "setblock", "fill",      "machine", "tp",         "player",
    "give",       "mode",      "contents", "forceload", "time",    "locate",     "structure",
    "help",       "players",   "say",      "area",      "history", "rollback",   "seed",
    "spawn",      "undo",      "ban",      "bans",      "unban",   "kick",       "role",
    "reset",      "allowlist", "lookup",   "sign",      "mute",    "mutes",      "unmute",
    "permission", "take",      "clear",    "graves",    "heal",    "difficulty", "entities",
    "cull",       "names",     "damage"};

static bool is_harmless(const Command *command) {
    for (size_t i = 0; i < COUNT_OF(harmless); i++) {
        if (command_starts_with(command, harmless[i])) {
            return true;
        }
    }
    return false;
}

/* A large box would take seconds, and find nothing that a small one does not. */
static bool is_small(const Call *call) {
    BlockPos span = {0};
    for (int i = 1; call->command->arguments[i].type; i++) {
        if (call->command->arguments[i - 1].type == &cell_argument &&
            call->command->arguments[i].type == &cell_argument) {
            span = block_minus(call->values[i - 1].cell, call->values[i].cell);
        }
    }
    return abs(span.x) + abs(span.y) + abs(span.z) <= EDGE_MAX;
}

static bool may_run(Rig *rig, Bytes line) {
    char *text = text_copy_part((const char *)line.data, line.size), *words = text_trim_line(text);
    Call call = {&rig->frame.shell, rig->sim};
    json_t *refusal = *words ? call_parse(&call, words) : NULL;
    bool may = !*words || refusal || (is_harmless(call.command) && is_small(&call));
    json_decref(refusal);
    free(text);
    return may;
}

static bool run_line(Rig *rig, Bytes line) {
    Terminal terminal = {&rig->frame.shell, .input_ended = true};
    buffer_append(&terminal.input, line.data, line.size);
    bool accepted = false;
    while (!terminal_is_finished(&terminal)) {
        rig->frame.shell.cell_allowance = COMMAND_CELLS_PER_TICK;
        json_t *reply = terminal_advance(&terminal);
        if (reply) {
            accepted = json_is_true(json_object_get(reply, "ok"));
            free(reply_in_words(reply));
        } else {
            rig_ticks(rig, 1);
        }
    }
    terminal_free(&terminal);
    return accepted;
}

bool fuzz_one(Bytes input) {
    Rig *rig = yard_shared();
    Reader reader = {input};
    bool accepted = true;
    for (int lines = 0; lines < LINES_MAX && reader.rest.size; lines++) {
        const uint8_t *end = memchr(reader.rest.data, '\n', reader.rest.size);
        Bytes line =
            read_bytes(&reader, end ? (size_t)(end + 1 - reader.rest.data) : reader.rest.size);
        accepted &= !may_run(rig, line) || run_line(rig, line);
    }
    return accepted;
}

static void add_line(Seeds *seeds, const char *line) {
    Buffer seed = {0};
    buffer_append(&seed, line, strlen(line));
    ARRAY_PUSH(seeds, seed);
}

/* The table's own examples, but for those that need what the yard lacks. */
void fuzz_seeds(Seeds *seeds) {
    add_line(seeds, "machine 0 5 1\r\ncontents 0 5 1\n");
    add_line(seeds, "structure save a 0 4 0 2 6 2 replace\nstructure place a 20 4 20 1 mirrored");
    add_line(seeds, "setblock 5 4 5 sign\nsign 5 4 5 \"a\\nb\"\nsign 5 4 5");
    add_line(seeds, "fill 5 4 5 6 5 6 air replace log[axis=x]\nban 2001:db8::/48 1d12h A\nbans");
    add_line(seeds, "locate biome plains 5 5\nforceload add 0 0\nforceload remove 0 0");
    Rig *rig = yard_start();
    EACH_COMMAND (command, built_in_commands) {
        Bytes example = bytes_of_text(command->example);
        if (!may_run(rig, example) || run_line(rig, example)) {
            add_line(seeds, command->example);
        }
    }
    rig_finish(rig);
}
