#include "client/bot/lines.h"

#include <string.h>

#include "base/bytes.h"
#include "protocol/voxel/coords.h"

enum { DECIMAL_SCALE = 10000 };

static const Line *const tables[] = {looking_lines,  acting_lines, item_lines,  trade_lines,
                                     creature_lines, screen_lines, effect_lines};

static bool take(char type, char **rest, Arguments *given, int index, Error *error) {
    given->text[index] = type == 'r' ? *rest : text_next_word(rest);
    *rest += type == 'r' ? strlen(*rest) : 0;
    int64_t value = 0;
    bool valid =
        type == 'w'   ? text_to_integer(given->text[index], INT32_MIN, INT32_MAX, &value, error)
        : type == 'd' ? text_to_fixed(given->text[index], DECIMAL_SCALE, WORLD_EDGE, &value, error)
                      : true;
    given->whole[index] = (int32_t)value;
    given->decimal[index] = (double)value / DECIMAL_SCALE;
    return valid;
}

static bool parse(const Line *line, char *rest, Arguments *given, Error *error) {
    int index = 0;
    bool optional = false;
    for (const char *type = line->takes; *type; type++) {
        if (*type == '?') {
            optional = true;
        } else if (!*rest) {
            return optional || FAIL(error, "too few arguments");
        } else if (!take(*type, &rest, given, index++, error)) {
            return false;
        }
    }
    return !*rest || FAIL(error, "did not expect \"%.80s\"", rest);
}

static const Line *line_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        for (const Line *line = tables[i]; line->name; line++) {
            if (text_same_ignoring_case(line->name, name)) {
                return line;
            }
        }
    }
    return NULL;
}

json_t *bot_run_line(Bot *bot, char *line) {
    const char *name = text_next_word(&line);
    const Line *known = line_named(name);
    if (!known) {
        return failure("unknown_command", "there is no line \"%.80s\"; --help lists them", name);
    }
    Arguments given = {.text = {"", "", "", "", ""}};
    Error error;
    if (!parse(known, line, &given, &error)) {
        return failure("usage", "%s; usage: %s %s", error.message, known->name, known->usage);
    }
    json_t *failed = bot_follow(bot);
    return failed ? failed : bot->closed ? closing_reason(bot->client) : known->run(bot, &given);
}

char *bot_lines_help(void) {
    Buffer help = {0};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        for (const Line *line = tables[i]; line->name; line++) {
            int width = 29 - (int)strlen(line->name);
            buffer_append_format(&help, "  %s %-*s %s\n", line->name, width, line->usage,
                                 line->help);
        }
    }
    return buffer_finish_text(&help);
}
