/* The types of argument that commands share. Each names the member of Value that it sets. A command
 * may bring a type of its own. A coordinate may have decimals, or start with ~, and a word or a
 * text may be in quotes. */
#pragma once

#include "server/command/command.h"

extern const ArgumentType
    cell_argument,          /* cell: X Y Z of a block, whose chunk is loaded for the command */
    place_argument,         /* cell: the same, but nothing is loaded */
    column_argument,        /* column: X Z */
    square_argument,        /* area: X Z RADIUS */
    point_argument,         /* point: X Y Z, with its decimals kept */
    block_argument,         /* number: a block's id */
    block_pattern_argument, /* pattern: a block's name, and the states that matter */
    item_argument,          /* number: an item's id */
    player_argument,        /* account: of someone who has joined at some time */
    name_argument,          /* text: a player's name, taken or not */
    key_argument,           /* key */
    identifier_argument,    /* text: a name for an area or a structure, in lower case */
    area_argument,          /* text: a word, which should name an area */
    integer_argument,       /* number: from the argument's min to its max */
    choice_argument,        /* number: an index into the argument's choices */
    flag_argument,          /* nothing: the label itself is typed */
    duration_argument,      /* number: seconds, from such as 30s, 10m, 1d12h or 2w */
    word_argument,          /* text */
    text_argument,          /* text: the rest of the line */
    verbatim_argument;      /* text: the same, with its quotes */

/* text: the third argument of a ban or a mute, after an optional duration. */
extern const ArgumentType ban_reason_argument;

/* For types of their own. */
/* NULL at the end of the line. */
char *parser_next_word(Parser *parser);
bool parse_word(Parser *parser, Value *value);
bool parse_text(Parser *parser, Value *value);
bool text_to_duration(const char *text, int64_t *seconds, Error *error);
/* What is between the quotes, if one pair holds all of the text. Edits it. */
char *text_unquote(char *text);
