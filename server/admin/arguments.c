#include "server/admin/arguments.h"

#include "server/game/movement.h"

static const char axis_names[] = "XYZ";

static bool take_word(char **rest, const char **word, Error *error) {
    *word = text_next_word(rest);
    return *word || FAIL(error, "too few arguments");
}

static bool take_cell(char **rest, BlockPos *cell, Error *error) {
    int64_t values[3];
    for (Axis axis = AXIS_X; axis <= AXIS_Z; axis++) {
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

static json_t *usage_error(const Call *call, const Error *error) {
    return reply_error("usage", "%s; usage: %s %s", error->message, call->command->name,
                       call->command->usage);
}

static json_t *take_argument(Call *call, ArgumentType type, char **rest) {
    const Game *game = call->admin->game;
    Error error;
    const char *word = *rest;
    switch (type) {
    case ARGUMENT_CELL:
        return take_cell(rest, &call->cells[call->cell_count++], &error)
                   ? NULL
                   : usage_error(call, &error);
    case ARGUMENT_POINT:
        return take_point(rest, &call->point, &error) ? NULL : usage_error(call, &error);
    case ARGUMENT_BLOCK:
        *rest += strlen(*rest);
        return block_table_find_defined(&game->content->blocks, word, &call->block, &error) ? NULL
               : *word ? reply_error("unknown_block", "%s", error.message)
                       : usage_error(call, &error);
    case ARGUMENT_PLAYER:
        if (!take_word(rest, &word, &error)) {
            return usage_error(call, &error);
        }
        call->account = roster_by_name(&game->roster, word);
        return call->account ? NULL
                             : reply_error("unknown_player", "nobody named %.80s has joined", word);
    default:
        word = text_next_word(rest);
        text_print(call->word, sizeof call->word, "%s", word ? word : "");
        return NULL;
    }
}

json_t *arguments_parse(Call *call, char *line) {
    const char *name = text_next_word(&line);
    name = !name ? "" : name + (name[0] == '/');
    call->command = command_named(name);
    if (!call->command) {
        return reply_error("unknown_command", "there is no command \"%.80s\"; help lists them",
                           name);
    }
    for (const ArgumentType *type = call->command->arguments; *type; type++) {
        json_t *refusal = take_argument(call, *type, &line);
        if (refusal) {
            return refusal;
        }
    }
    Error error;
    error_set(&error, "did not expect \"%.80s\"", line);
    return *line ? usage_error(call, &error) : NULL;
}
