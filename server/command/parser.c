/* Turns a command line into a call, by the command's row. */
#include <ctype.h>

#include "server/command/arguments.h"

static json_t *run_added(Call *call) {
    const AddedCommands *added = &call->shell->added;
    return added->run(added->context, call->added_name, call->caller, call->values[0].text);
}

/* Stands for any plugin's command. */
static const Command added_command = {"", ROLE_GUEST, COMMAND_SAVES, run_added,
                                      .arguments = {{"TEXT", &text_argument, true}}};

static bool is_passed_over(const Argument *argument, const char *rest) {
    return argument->is_optional &&
           (!*rest || (argument->type->has_digits && argument[1].type &&
                       strcspn(rest, "0123456789") >= strcspn(rest, " \t")));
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

static json_t *take_arguments(Call *call, char *rest) {
    Parser parser = {call->sim, call->command->arguments, call->values, rest};
    bool is_valid = true;
    for (Value *value = call->values; parser.argument->type && is_valid;
         parser.argument++, value++) {
        parser.code = NULL;
        is_valid = is_passed_over(parser.argument, parser.rest) || take_value(&parser, value);
    }
    if (!is_valid && parser.code) {
        return reply_error(parser.code, "%s", parser.error.message);
    }
    if (is_valid &&
        (!*parser.rest || FAIL(&parser.error, "did not expect \"%.80s\"", parser.rest))) {
        return NULL;
    }
    return reply_error("usage", "%s; usage: %s%s%s %s", parser.error.message,
                       call_prefix_for(call, call->command), call->added_name, call->command->name,
                       command_usage(call->command).text);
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
    const char *closest = NULL;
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
        if (distance < nearest && added->role <= call_role(call)) {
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

static json_t *parse_added(Call *call, const AddedCommand *added, char *rest) {
    call->command = &added_command;
    memcpy(call->added_name, added->name, sizeof added->name);
    return added->role <= call_role(call) ? take_arguments(call, rest)
                                          : reply_error("not_allowed", "%s needs the role %s",
                                                        added->name, role_name(added->role));
}

json_t *call_parse(Call *call, char *line) {
    line += *line == '/';
    const char *first = *line ? text_next_word(&line) : "", *second = NULL;
    first = first ? first : "";
    const AddedCommand *added = call_find_added(call, first);
    if (added) {
        return parse_added(call, added, line);
    }
    Error choices = {""};
    EACH_COMMAND (command, call->shell->table) {
        if (!command_starts_with(command, command_without_prefix(first))) {
            continue;
        }
        const char *space = strchr(command->name, ' ');
        if (space && !second) {
            second = *line ? text_next_word(&line) : "";
        }
        if (!space || text_same_ignoring_case(space + 1, second)) {
            call->command = command;
            return command->role <= call_role(call)
                       ? take_arguments(call, line)
                       : reply_error("not_allowed", "%s needs the role %s", command->name,
                                     role_name(command->role));
        }
        error_set(&choices, "%s%s%s%s", choices.message, choices.message[0] ? ", " : "",
                  call_prefix_for(call, command), command->name);
    }
    return second ? reply_error("usage", "wanted one of: %s", choices.message)
                  : unknown_command(call, first);
}
