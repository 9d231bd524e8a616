/* Turns a command line into a call, by the first row that fits it. */
#include <ctype.h>

#include "server/command/arguments.h"

static json_t *run_added(Call *call) {
    const AddedCommands *added = &call->shell->added;
    return added->run(added->context, call->added_name, call->caller, call->values[0].text);
}

/* Stands for any plugin's command. */
static const Command added_command = {"", ROLE_GUEST, COMMAND_SAVES, run_added,
                                      .arguments = {{"TEXT", &verbatim_argument, true}}};

static bool is_passed_over(const Argument *argument, const char *rest) {
    return argument->is_optional &&
           (!*rest || (argument->type->has_digits && argument[1].type &&
                       (*rest == '"' || strcspn(rest, "0123456789~") >= strcspn(rest, " \t"))));
}

static bool take_value(Parser *parser, Value *value) {
    const char *label = parser->argument->label;
    if (!*parser->rest) {
        return FAIL(&parser->error, "too few arguments");
    }
    value->is_given = parser->argument->type->parse(parser, value);
    /* One of several words says itself which is wrong. */
    if (!value->is_given && !parser->code && !strchr(label, ' ') &&
        isupper((unsigned char)*label)) {
        error_set(&parser->error, "%s: %s", label, parser->error.message);
    }
    return value->is_given;
}

/* Why a row does not fit a line. */
typedef struct {
    const Command *command;
    int likeness; /* greater for the row that is likelier to be meant */
    const char *code;
    Error error;
} Misfit;

static int count_words(const char *text) {
    int count = 0;
    for (; *text; text += strspn(text, " \t"), count++) {
        text += strcspn(text, " \t");
    }
    return count;
}

static bool has_words_for(const Command *command, const char *rest) {
    int least = 0, most = 0, typed = count_words(rest);
    for (const Argument *argument = command->arguments; argument->type; argument++) {
        least += argument->is_optional ? 0 : count_words(argument->label);
        most += count_words(argument->label);
    }
    return least <= typed && typed <= most;
}

/* A row is the likelier for having as many words as the line, and then for each argument that was
 * right. One whose keyword was not typed is the least likely. */
static bool take_arguments(Call *call, const Command *command, Role role, const char *line,
                           Misfit *misfit) {
    *misfit = (Misfit){command, has_words_for(command, line) ? ARGUMENTS_MAX + 2 : 1};
    if (role > call_role(call)) {
        misfit->code = "not_allowed";
        return FAIL(&misfit->error, "%s%s needs the role %s", call->added_name, command->name,
                    role_name(role));
    }
    memset(call->values, 0, sizeof call->values);
    char *copy = text_copy(line);
    Parser parser = {call->sim,          call->caller, command->arguments,
                     command->arguments, call->values, copy};
    for (Value *value = call->values; parser.argument->type; parser.argument++, value++) {
        if (!is_passed_over(parser.argument, parser.rest) && !take_value(&parser, value)) {
            break;
        }
        parser.code = NULL;
        misfit->likeness++;
    }
    bool fits = !parser.argument->type &&
                (!*parser.rest || FAIL(&parser.error, "did not expect \"%.80s\"", parser.rest));
    free(copy);
    if (parser.argument->type == &flag_argument && !parser.argument->is_optional) {
        misfit->likeness = 0;
    }
    misfit->code = parser.code;
    misfit->error = parser.error;
    call->command = command;
    return fits;
}

static json_t *refuse(const Call *call, Misfit *misfit) {
    Error *error = &misfit->error;
    if (misfit->code) {
        return reply_error(misfit->code, "%s", error->message);
    }
    if (misfit->command == &added_command) {
        return reply_error("usage", "%s; usage: %s [TEXT]", error->message, call->added_name);
    }
    const char *joint = "; usage: ";
    EACH_COMMAND (form, call->shell->table) {
        if (strcmp(form->name, misfit->command->name) == 0 && form->role <= call_role(call)) {
            error_set(error, "%s%s%s%s%s%s", error->message, joint, call_prefix_for(call, form),
                      form->name, form->arguments[0].type ? " " : "", command_usage(form).text);
            joint = ", or ";
        }
    }
    return reply_error("usage", "%s", error->message);
}

/* How many letters must be added, dropped, changed or swapped with the next. */
static size_t typing_distance(const char *typed, const char *wanted, size_t wanted_size,
                              size_t most) {
    for (; wanted_size && tolower((unsigned char)*typed) == *wanted; wanted_size--) {
        typed++;
        wanted++;
    }
    if (!*typed || !wanted_size || most == 0) {
        return MIN_OF(strlen(typed) + wanted_size, most + 1);
    }
    size_t best = typing_distance(typed + 1, wanted + 1, wanted_size - 1, most - 1);
    size_t dropped = typing_distance(typed + 1, wanted, wanted_size, most - 1);
    size_t added = typing_distance(typed, wanted + 1, wanted_size - 1, most - 1);
    best = MIN_OF(best, MIN_OF(dropped, added));
    if (wanted_size > 1 && typed[0] == wanted[1] && typed[1] == wanted[0]) {
        size_t swapped = typing_distance(typed + 2, wanted + 2, wanted_size - 2, most - 1);
        best = MIN_OF(best, swapped);
    }
    return 1 + best;
}

static json_t *unknown_command(const Call *call, const char *typed) {
    const char *closest = NULL, *ours = command_for_foreign_name(call, typed);
    if (ours) {
        return reply_error("unknown_command", "there is no command \"%.80s\"; here it is: %s",
                           typed, ours);
    }
    size_t nearest = strlen(typed) > 3 ? 3 : 2;
    EACH_COMMAND (command, call->shell->table) {
        size_t distance = typing_distance(typed, command->name, strcspn(command->name, " "), 2);
        if (distance < nearest && command->role <= call_role(call)) {
            nearest = distance;
            closest = command->name;
        }
    }
    ARRAY_EACH (i, &call->shell->added.list) {
        const AddedCommand *added = &call->shell->added.list.items[i];
        size_t distance = typing_distance(typed, added->name, strlen(added->name), 2);
        if (distance < nearest && call_may_use(call, added)) {
            nearest = distance;
            closest = added->name;
        }
    }
    return closest
               ? reply_error("unknown_command", "there is no command \"%.80s\"; did you mean %.*s?",
                             typed, (int)strcspn(closest, " "), closest)
               : reply_error("unknown_command", "there is no command \"%.80s\"; help lists them",
                             typed);
}

/* Moves past that word, if the line starts with it. */
static bool take_word(const char **line, const char *word) {
    size_t size = strcspn(*line, " \t");
    bool is_there = size == strlen(word) && strncasecmp(*line, word, size) == 0;
    *line += is_there ? size + strspn(*line + size, " \t") : 0;
    return is_there;
}

json_t *call_parse(Call *call, char *line) {
    line += *line == '/';
    const char *first = text_next_word(&line);
    first = first ? first : "";
    Misfit misfit, likeliest = {.likeness = -1};
    const AddedCommand *added = call_find_added(call, first);
    if (added) {
        memcpy(call->added_name, added->name, sizeof added->name);
        if (added->permission[0] && !call_may_use(call, added)) {
            return reply_error("not_allowed", "%s needs the permission %s", added->name,
                               added->permission);
        }
        return take_arguments(call, &added_command, added->permission[0] ? ROLE_GUEST : added->role,
                              line, &misfit)
                   ? NULL
                   : refuse(call, &misfit);
    }
    Error choices = {""};
    const char *last_choice = "";
    EACH_COMMAND (command, call->shell->table) {
        if (!command_starts_with(command, command_without_prefix(first))) {
            continue;
        }
        const char *space = strchr(command->name, ' ');
        const char *rest = line;
        if (!space || take_word(&rest, space + 1)) {
            if (take_arguments(call, command, command->role, rest, &misfit)) {
                return NULL;
            }
            misfit.likeness += space ? 2 * (ARGUMENTS_MAX + 2) : 0;
            likeliest = misfit.likeness > likeliest.likeness ? misfit : likeliest;
        } else if (strcmp(last_choice, command->name) != 0) {
            error_set(&choices, "%s%s%s%s", choices.message, *last_choice ? ", " : "",
                      call_prefix_for(call, command), command->name);
            last_choice = command->name;
        }
    }
    return likeliest.command ? refuse(call, &likeliest)
           : *last_choice    ? reply_error("usage", "wanted one of: %s", choices.message)
                             : unknown_command(call, first);
}
