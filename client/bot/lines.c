#include "client/bot/lines.h"

#include <string.h>

#include "client/bot/walking.h"
#include "protocol/base/text.h"
#include "protocol/voxel/coords.h"

enum { NUMBERS_MAX = 3, DECIMAL_SCALE = 10000, ENTITIES_MAX = 256 };

typedef struct {
    int32_t whole[NUMBERS_MAX];
    double decimal[NUMBERS_MAX];
    const char *rest;
} Arguments;

static json_t *report_view(Bot *bot, json_t *failed) {
    HamletStatus status;
    hamlet_status(bot->client, &status);
    return failed
               ? failed
               : success(json_pack("{s:i,s:i,s:I,s:I,s:i}", "block_chunks",
                                   bot->block_radius ? status.block_chunks : 0, "mesh_chunks",
                                   status.mesh_chunks, "bytes", (json_int_t)status.bytes_received,
                                   "corrections", (json_int_t)status.corrections, "unreadable",
                                   status.unreadable));
}

static json_t *run_view(Bot *bot, const Arguments *given) {
    if (given->whole[0] < 0 || given->whole[1] < 0) {
        return failure("usage", "a radius is 0 or more");
    }
    return report_view(bot, bot_set_view(bot, given->whole[0], given->whole[1]));
}

static json_t *run_sync(Bot *bot, const Arguments *given) {
    (void)given;
    return report_view(bot, bot_sync(bot));
}

static json_t *position(const double feet[3]) {
    return json_pack("[f,f,f]", feet[0], feet[1], feet[2]);
}

static json_t *run_where(Bot *bot, const Arguments *given) {
    (void)given;
    HamletMotion motion;
    hamlet_motion(bot->client, &motion);
    return success(json_pack("{s:o}", "pos", position(motion.feet)));
}

static json_t *run_time(Bot *bot, const Arguments *given) {
    (void)given;
    HamletStatus status;
    hamlet_status(bot->client, &status);
    return success(json_pack("{s:i}", "time", status.time_of_day));
}

static json_t *run_walk(Bot *bot, const Arguments *given) {
    json_t *failed = bot_walk(bot, given->decimal[0], given->decimal[1]);
    return failed ? failed : run_where(bot, given);
}

static json_t *run_block(Bot *bot, const Arguments *given) {
    int32_t block = hamlet_block(bot->client, given->whole[0], given->whole[1], given->whole[2]);
    return block < 0 ? failure("not_loaded", "the bot does not hold that block")
                     : success(json_pack("{s:s}", "block", hamlet_block_name(bot->client, block)));
}

static json_t *run_machine(Bot *bot, const Arguments *given) {
    HamletMachine found;
    if (!hamlet_machine(bot->client, given->whole[0], given->whole[1], given->whole[2], &found)) {
        return failure("no_machine", "the bot holds no machine with that part");
    }
    return success(json_pack("{s:s,s:[i,i,i],s:s,s:b}", "name", found.name, "master",
                             found.master[0], found.master[1], found.master[2], "facing",
                             face_names[found.side], "mirrored", found.mirrored));
}

static json_t *run_faces(Bot *bot, const Arguments *given) {
    uint32_t areas[3];
    if (!hamlet_mesh_areas(bot->client, given->whole[0], given->whole[1], areas)) {
        return failure("not_loaded", "the bot does not hold that chunk's mesh");
    }
    return success(json_pack("{s:i,s:i,s:i}", "opaque", (int)areas[0], "cutout", (int)areas[1],
                             "water", (int)areas[2]));
}

static json_t *run_players(Bot *bot, const Arguments *given) {
    (void)given;
    HamletEntity entities[ENTITIES_MAX];
    int32_t count = hamlet_entities(bot->client, entities, ENTITIES_MAX);
    json_t *players = json_object();
    for (int32_t i = 0; i < MIN_OF(count, ENTITIES_MAX); i++) {
        int result = json_object_set_new(players, entities[i].name, position(entities[i].feet));
        memory_checked(result == 0 ? players : NULL);
    }
    return success(json_pack("{s:o}", "players", players));
}

static json_t *plain_outcome(Bot *bot, int64_t request) {
    json_t *failed = bot_await(bot, request);
    return failed ? failed : success(json_object());
}

static HamletAim aim_at(Bot *bot, const Arguments *given, int32_t face, bool placing) {
    HamletAim aim = {given->whole[0], given->whole[1], given->whole[2], face};
    hamlet_aim_at(bot->client, &aim, placing);
    return aim;
}

static json_t *run_dig(Bot *bot, const Arguments *given) {
    HamletAim aim = aim_at(bot, given, HAMLET_ANY_FACE, false);
    return plain_outcome(bot, hamlet_dig(bot->client, &aim));
}

static json_t *run_place(Bot *bot, const Arguments *given) {
    int32_t block = hamlet_block_named(bot->client, given->rest);
    if (block < 0) {
        return failure("unknown_block", "this server has no block \"%.80s\"", given->rest);
    }
    HamletAim aim = aim_at(bot, given, HAMLET_ANY_FACE, true);
    return plain_outcome(bot, hamlet_place(bot->client, &aim, block));
}

static json_t *run_hammer(Bot *bot, const Arguments *given) {
    int face;
    Error error;
    if (!text_to_choice(given->rest, face_names, &face, &error)) {
        return failure("usage", "FACE: %s", error.message);
    }
    HamletAim aim = aim_at(bot, given, face, false);
    json_t *failed = bot_await(bot, hamlet_hammer(bot->client, &aim));
    return failed ? failed : success(json_pack("{s:s}", "formed", bot->verdict.detail));
}

static json_t *run_say(Bot *bot, const Arguments *given) {
    int64_t request = hamlet_say(bot->client, given->rest);
    return request
               ? plain_outcome(bot, request)
               : failure("bad_text", "chat is 1 to 256 bytes of UTF-8, without control characters");
}

static json_t *run_heard(Bot *bot, const Arguments *given) {
    (void)given;
    json_t *lines = bot->heard;
    bot->heard = memory_checked(json_array());
    return success(json_pack("{s:o}", "lines", lines));
}

typedef struct {
    const char *name, *usage;
    const char *takes; /* w a whole number, d a decimal, and last r for the rest of the line */
    json_t *(*run)(Bot *bot, const Arguments *given);
    const char *help;
} Line;

static const Line lines[] = {
    {"view", "BLOCK_RADIUS MESH_RADIUS", "ww", run_view, "Hold chunks about the player; 0 is none"},
    {"sync", "", "", run_sync, "Wait for the whole view and every change"},
    {"where", "", "", run_where, "The position of the feet"},
    {"time", "", "", run_time, "The time of day, in ticks from sunrise"},
    {"block", "X Y Z", "www", run_block, "A block, from the bot's own copy"},
    {"machine", "X Y Z", "www", run_machine, "The machine with that part, likewise"},
    {"faces", "CX CZ", "ww", run_faces, "The area of a chunk's quads in each layer"},
    {"players", "", "", run_players, "Where the other players nearby are"},
    {"walk", "X Z", "dd", run_walk, "Walk straight there, jumping as needed"},
    {"dig", "X Y Z", "www", run_dig, "Dig a block"},
    {"place", "X Y Z BLOCK", "wwwr", run_place, "Place a block"},
    {"hammer", "X Y Z FACE", "wwwr", run_hammer, "Strike a block, to form a machine"},
    {"say", "TEXT", "r", run_say, "Chat"},
    {"heard", "", "", run_heard, "The chat since this was last asked"},
};

static bool parse(const Line *line, char *rest, Arguments *given, Error *error) {
    for (int i = 0; line->takes[i]; i++) {
        if (!*rest) {
            return FAIL(error, "too few arguments");
        }
        if (line->takes[i] == 'r') {
            given->rest = rest;
            return true;
        }
        const char *word = text_next_word(&rest);
        int64_t value;
        if (line->takes[i] == 'w'
                ? !text_to_integer(word, INT32_MIN, INT32_MAX, &value, error)
                : !text_to_fixed(word, DECIMAL_SCALE, WORLD_EDGE, &value, error)) {
            return false;
        }
        given->whole[i] = (int32_t)value;
        given->decimal[i] = (double)value / DECIMAL_SCALE;
    }
    return !*rest || FAIL(error, "did not expect \"%.80s\"", rest);
}

json_t *bot_run_line(Bot *bot, char *line) {
    const char *name = text_next_word(&line);
    for (const Line *known = lines; known < lines + COUNT_OF(lines); known++) {
        if (!text_same_ignoring_case(known->name, name)) {
            continue;
        }
        Arguments given = {0};
        Error error;
        if (!parse(known, line, &given, &error)) {
            return failure("usage", "%s; usage: %s %s", error.message, known->name, known->usage);
        }
        return bot->closed ? closing_reason(bot->client) : known->run(bot, &given);
    }
    return failure("unknown_command", "there is no line \"%.80s\"; --help lists them", name);
}

char *bot_lines_help(void) {
    char *help = text_copy("");
    for (const Line *line = lines; line < lines + COUNT_OF(lines); line++) {
        int width = 30 - (int)strlen(line->name);
        char *longer =
            text_format("%s  %s %-*s%s\n", help, line->name, width, line->usage, line->help);
        free(help);
        help = longer;
    }
    return help;
}
