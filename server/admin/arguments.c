#include "server/admin/arguments.h"

#include <ctype.h>

#include "server/game/movement.h"

static const char axis_names[] = "XYZ";

static bool take_word(char **rest, const char **word, Error *error) {
    *word = text_next_word(rest);
    return *word || FAIL(error, "too few arguments");
}

/* Takes the axes that are `step` apart: X Y Z, or X Z. */
static bool take_cell(char **rest, int step, BlockPos *cell, Error *error) {
    int64_t values[3] = {0};
    for (int axis = AXIS_X; axis <= AXIS_Z; axis += step) {
        const char *word;
        if (!take_word(rest, &word, error)) {
            return false;
        }
        if (!text_to_integer(word, axis == AXIS_Y ? 0 : -WORLD_EDGE,
                             (axis == AXIS_Y ? CHUNK_HEIGHT : WORLD_EDGE) - 1, &values[axis],
                             error)) {
            return FAIL(error, "%c: %s", axis_names[axis], error->message);
        }
    }
    *cell = (BlockPos){(int32_t)values[AXIS_X], (int32_t)values[AXIS_Y], (int32_t)values[AXIS_Z]};
    return true;
}

static bool take_point(char **rest, Vector *point, Error *error) {
    for (Axis axis = AXIS_X; axis <= AXIS_Z; axis++) {
        const char *word;
        if (!take_word(rest, &word, error)) {
            return false;
        }
        if (!text_to_fixed(word, UNIT, WORLD_EDGE, &point->axis[axis], error)) {
            return FAIL(error, "%c: %s", axis_names[axis], error->message);
        }
    }
    return (point->axis[AXIS_Y] >= 0 && point->axis[AXIS_Y] <= FEET_HEIGHT_MAX * UNIT) ||
           FAIL(error, "Y: wanted a height from 0 to %d", FEET_HEIGHT_MAX);
}

/* On false, *code is the error's if that is not "usage". */
static bool take_argument(Call *call, ArgumentType type, char **rest, const char **code,
                          Error *error) {
    const Game *game = call->admin->game;
    const char *word = *rest;
    BlockPos cell = {0};
    switch (type) {
    case ARGUMENT_CELL:
        return take_cell(rest, 1, &call->cells[call->cell_count++], error);
    case ARGUMENT_CORNER:
        return take_cell(rest, 1, &call->corner, error);
    case ARGUMENT_COLUMN:
        if (!take_cell(rest, 2, &cell, error)) {
            return false;
        }
        *(call->has_column ? &call->other_column : &call->column) = (Column){cell.x, cell.z};
        call->has_column = true;
        return true;
    case ARGUMENT_TEXT:
        *rest += strlen(*rest);
        text_print(call->text, sizeof call->text, "%s", word);
        return (strlen(word) <= CHAT_TEXT_MAX && text_is_printable(word, strlen(word))) ||
               FAIL(error, "wanted up to %d bytes of text, without control characters",
                    CHAT_TEXT_MAX);
    case ARGUMENT_POINT:
        return take_point(rest, &call->point, error);
    case ARGUMENT_BLOCK:
        *rest += strlen(*rest);
        *code = "unknown_block";
        return block_table_find_defined(&game->content->blocks, word, &call->block, error);
    case ARGUMENT_PLAYER:
        call->account = roster_by_name(&game->roster, text_next_word(rest));
        *code = "unknown_player";
        return call->account
                   ? !call->account->row.is_damaged || FAIL(error, "the row of %s is damaged", word)
                   : FAIL(error, "nobody named %.80s has joined", word);
    default:
        text_print(call->words[call->word_count++], sizeof call->words[0], "%s",
                   text_next_word(rest));
        return (strlen(word) < sizeof call->words[0] && text_is_printable(word, strlen(word))) ||
               FAIL(error, "\"%.80s\" is too long, or not plain text", word);
    }
}

static json_t *take_arguments(Call *call, char *rest) {
    const char *code = NULL;
    Error error;
    bool valid = true, optional = false;
    for (const ArgumentType *type = call->command->arguments; *type && valid; type++) {
        code = NULL;
        if (*type == ARGUMENT_OPTIONAL) {
            optional = true;
        } else {
            valid = *rest ? take_argument(call, *type, &rest, &code, &error)
                          : optional || FAIL(&error, "too few arguments");
        }
    }
    if (!valid && code) {
        return reply_error(code, "%s", error.message);
    }
    if (valid && (!*rest || FAIL(&error, "did not expect \"%.80s\"", rest))) {
        return NULL;
    }
    const char *name = call->command == &added_command ? call->words[0] : call->command->name;
    return reply_error("usage", "%s; usage: %s%s %s", error.message,
                       call_prefix_for(call, call->command), name, call->command->usage);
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
    for (const Command *command = commands; command->name; command++) {
        size_t distance = typing_distance(typed, command->name, strcspn(command->name, " "), 2);
        if (distance < nearest && command_role(command) <= call_role(call)) {
            nearest = distance;
            closest = command->name;
        }
    }
    ARRAY_EACH (i, &call->admin->game->added_commands) {
        const AddedCommand *added = &call->admin->game->added_commands.items[i];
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
    memcpy(call->words[0], added->name, sizeof added->name);
    return added->role <= call_role(call) ? take_arguments(call, rest)
                                          : reply_error("not_allowed", "%s needs the role %s",
                                                        added->name, role_name(added->role));
}

json_t *arguments_parse(Call *call, char *line) {
    line += *line == '/';
    const char *first = *line ? text_next_word(&line) : "", *second = NULL;
    first = first ? first : "";
    const AddedCommand *added = call_find_added(call, first);
    if (added) {
        return parse_added(call, added, line);
    }
    Error choices = {""};
    for (const Command *command = commands; command->name; command++) {
        if (!command_starts_with(command, command_without_prefix(first))) {
            continue;
        }
        const char *space = strchr(command->name, ' ');
        if (space && !second) {
            second = *line ? text_next_word(&line) : "";
        }
        if (!space || text_same_ignoring_case(space + 1, second)) {
            call->command = command;
            return command_role(command) <= call_role(call)
                       ? take_arguments(call, line)
                       : reply_error("not_allowed", "%s needs the role %s", command->name,
                                     role_name(command_role(command)));
        }
        error_set(&choices, "%s%s%s%s", choices.message, choices.message[0] ? ", " : "",
                  call_prefix_for(call, command), command->name);
    }
    return second ? reply_error("usage", "wanted one of: %s", choices.message)
                  : unknown_command(call, first);
}
