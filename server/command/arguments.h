/* The types of argument that commands share. Each names the member of Value that it sets. A command
 * may bring a type of its own. */
#pragma once

#include "server/command/command.h"

extern const ArgumentType
    cell_argument,       /* cell: X Y Z of a block, whose chunk is loaded for the command */
    place_argument,      /* cell: the same, but nothing is loaded */
    column_argument,     /* column: X Z */
    square_argument,     /* area: X Z RADIUS */
    point_argument,      /* point: X Y Z, with decimals */
    block_argument,      /* number: a block's id, from the rest of the line */
    item_argument,       /* number: an item's id */
    player_argument,     /* account: of someone who has joined at some time */
    name_argument,       /* text: a player's name, taken or not */
    key_argument,        /* key */
    identifier_argument, /* text: a name for an area or a structure, in lower case */
    integer_argument,    /* number: from the argument's min to its max */
    choice_argument,     /* number: an index into the argument's choices */
    flag_argument,       /* nothing: the label itself is typed */
    duration_argument,   /* number: seconds, from such as 30s, 10m, 2h or 7d */
    word_argument,       /* text */
    text_argument;       /* text: the rest of the line */

/* For types of their own. */
bool parse_word(Parser *parser, Value *value);
bool parse_text(Parser *parser, Value *value);
bool text_to_duration(const char *text, int64_t *seconds, Error *error);
