#include "base/options.h"

#include <string.h>

#include "base/path.h"

bool option_to_number(const Option *option, const char *text, int *number, Error *error) {
    bool truth = false;
    int64_t integer = 0;
    if (option->type == OPTION_CHOICE) {
        return text_to_choice(text, option->choices, number, error);
    }
    bool valid = option->type == OPTION_INTEGER
                     ? text_to_integer(text, option->min, option->max, &integer, error)
                     : text_to_bool(text, &truth, error);
    *number = (int)integer + truth;
    return valid;
}

bool option_is_path(const Option *option) {
    return option->type == OPTION_TEXT &&
           (strstr(option->value_name, "FILE") || strstr(option->value_name, "DIR"));
}

static bool append_text(const Option *option, const char *text, Buffer *out, Error *error) {
    if (!*text) {
        return FAIL(error, "wanted %s, got nothing", option->value_name);
    }
    char *value = option_is_path(option) ? path_expand_home(text, error) : text_copy(text);
    if (!value) {
        return false;
    }
    buffer_append(out, "\n", out->size > 0);
    buffer_append_text(out, value);
    free(value);
    return true;
}

/* The caller frees the result, which is NULL on failure. */
static char *to_text(const Option *option, const char *text, Error *error) {
    Buffer out = {0};
    bool valid = true;
    for (const char *at = text; at && valid;) {
        size_t size = strcspn(at, option->repeats ? "\n" : "");
        char *part = text_copy_part(at, size);
        valid = append_text(option, part, &out, error);
        free(part);
        at = at[size] ? at + size + 1 : NULL;
    }
    buffer_number(&out, 0, 1);
    if (!valid) {
        buffer_free(&out);
    }
    return (char *)out.data;
}

/* Checks the text, and stores it unless `values` is NULL. */
static bool store(CommandLine *line, void *values, const Option *option, const char *text,
                  Error *error) {
    int number = OPTION_UNSET;
    char *copy = NULL;
    if (text && option->type != OPTION_TEXT && !option_to_number(option, text, &number, error)) {
        return false;
    }
    if (text && option->type == OPTION_TEXT) {
        copy = to_text(option, text, error);
        if (!copy) {
            return false;
        }
        ARRAY_PUSH(&line->texts, copy);
    }
    if (values && option->type == OPTION_TEXT) {
        memcpy((char *)values + option->offset, &copy, sizeof copy);
    } else if (values) {
        memcpy((char *)values + option->offset, &number, sizeof number);
    }
    return true;
}

bool command_line_has(const CommandLine *line, const Option *option) {
    ARRAY_EACH (i, &line->given) {
        if (line->given.items[i] == option) {
            return true;
        }
    }
    return false;
}

bool command_line_offer(CommandLine *line, const OptionGroup *group, const Option *option,
                        const char *text, Error *error) {
    void *values = command_line_has(line, option) ? NULL : group->values;
    ARRAY_PUSH(&line->given, option);
    return store(line, values, option, text, error);
}

static const char *stored_text(const void *values, const Option *option) {
    const char *text;
    memcpy(&text, (const char *)values + option->offset, sizeof text);
    return text;
}

static bool store_flag(CommandLine *line, void *values, const Option *option, const char *text,
                       Error *error) {
    bool again = command_line_has(line, option) && (option_is_path(option) || option->repeats);
    const char *earlier = again ? stored_text(values, option) : NULL;
    ARRAY_PUSH(&line->given, option);
    if (earlier && option->repeats) {
        char *both = text_format("%s\n%s", earlier, text);
        bool stored = store(line, values, option, both, error);
        free(both);
        return stored;
    }
    return store(line, values, option, text, error) &&
           (!earlier || strcmp(earlier, stored_text(values, option)) == 0 ||
            FAIL(error, "it takes one %s, but got %.200s and %.200s", option->value_name, earlier,
                 text));
}

/* Takes the flag at argv[*at], and its value, which may be the next word. */
static bool take_flag(CommandLine *line, int argc, char **argv, int *at, Error *error) {
    const char *word = argv[*at], *name = word + (text_starts_with(word, "--") ? 2 : 0);
    size_t size = strcspn(name, "=");
    EACH_OPTION (line, group, option) {
        if (strlen(option->name) != size || strncmp(option->name, name, size) != 0) {
            continue;
        }
        const char *value = name[size] ? name + size + 1 : NULL;
        if (!value && option->type == OPTION_SWITCH) {
            value = "true";
        } else if (!value && *at + 1 < argc && !text_starts_with(argv[*at + 1], "--")) {
            value = argv[++*at];
        }
        if (!value) {
            return FAIL(error, "--%s needs a value", option->name);
        }
        return store_flag(line, group->values, option, value, error) ||
               FAIL(error, "--%s: %s", option->name, error->message);
    }
    return FAIL(error, "there is no flag %.80s; --help lists them", word);
}

bool command_line_parse(CommandLine *line, int argc, char **argv, Error *error) {
    EACH_OPTION (line, group, option) {
        const char *initial = option->type == OPTION_SWITCH ? "false" : option->initial;
        if (!store(line, group->values, option, initial, error)) {
            return false;
        }
    }
    for (int at = 0; at < argc; at++) {
        if (argv[at][0] != '-' || (line->operand_ends_flags && line->operands.count)) {
            if (line->operands.count == (size_t)line->operands_max) {
                return FAIL(error, "did not expect \"%.80s\"; --help shows the usage", argv[at]);
            }
            ARRAY_PUSH(&line->operands, text_copy(argv[at]));
        } else if (strcmp(argv[at], "--help") == 0 || strcmp(argv[at], "-h") == 0) {
            line->wants_help = true;
            return true;
        } else if (strcmp(argv[at], "--version") == 0) {
            line->wants_version = true;
            return true;
        } else if (!take_flag(line, argc, argv, &at, error)) {
            return false;
        }
    }
    EACH_OPTION (line, group, option) {
        if (option->required && !command_line_has(line, option)) {
            return FAIL(error, "--%s %s is needed", option->name, option->value_name);
        }
    }
    return true;
}

static void describe(const Option *option, Buffer *out) {
    enum { HELP_COLUMN = 28 };
    size_t start = out->size;
    buffer_append_text(out, "  --");
    buffer_append_text(out, option->name);
    if (option->type == OPTION_CHOICE) {
        for (const char *const *choice = option->choices; *choice; choice++) {
            buffer_append_text(out, choice == option->choices ? " " : "|");
            buffer_append_text(out, *choice);
        }
    } else if (option->type != OPTION_SWITCH) {
        buffer_append_text(out, " ");
        buffer_append_text(out, option->type == OPTION_BOOL ? "true|false" : option->value_name);
    }
    if (out->size - start >= HELP_COLUMN) {
        buffer_append_text(out, "\n");
        start = out->size;
    }
    while (out->size - start < HELP_COLUMN) {
        buffer_append_text(out, " ");
    }
    buffer_append_text(out, option->help);
    if (option->initial) {
        buffer_append_text(out, " (default ");
        buffer_append_text(out, option->initial);
        buffer_append_text(out, ")");
    }
    buffer_append_text(out, "\n");
}

char *command_line_help(const CommandLine *line) {
    Buffer flags = {0};
    EACH_OPTION (line, group, option) {
        describe(option, &flags);
    }
    const char *heading = flags.size ? "\nFlags:\n" : "";
    char *help = text_format("Usage: %s\n\n%s\n%s%s\nExample:\n  %s\n", line->synopsis,
                             line->summary, heading, buffer_finish_text(&flags), line->example);
    buffer_free(&flags);
    return help;
}

char *command_line_version(const CommandLine *line) {
    return text_format("%.*s " HAMLET_VERSION "\n", (int)strcspn(line->synopsis, " "),
                       line->synopsis);
}

void command_line_free(CommandLine *line) {
    text_list_free(&line->operands);
    text_list_free(&line->texts);
    ARRAY_FREE(&line->given);
}
