#include "server/admin/arguments.h"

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
        call->has_column = take_cell(rest, 2, &cell, error);
        call->column = (Column){cell.x, cell.z};
        return call->has_column;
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
    return reply_error("usage", "%s; usage: %s %s", error.message, call->command->name,
                       call->command->usage);
}

json_t *arguments_parse(Call *call, char *line) {
    const char *first = text_next_word(&line), *second = NULL;
    first = !first ? "" : first + (first[0] == '/');
    Error choices = {""};
    for (const Command *command = commands; command->name; command++) {
        if (!command_starts_with(command, first)) {
            continue;
        }
        const char *space = strchr(command->name, ' ');
        if (space && !second) {
            second = *line ? text_next_word(&line) : "";
        }
        if (!space || text_same_ignoring_case(space + 1, second)) {
            call->command = command;
            return take_arguments(call, line);
        }
        error_set(&choices, "%s%s%s", choices.message, choices.message[0] ? ", " : "",
                  command->name);
    }
    return second ? reply_error("usage", "wanted one of: %s", choices.message)
                  : reply_error("unknown_command", "there is no command \"%.80s\"; help lists them",
                                first);
}
