/* A block in words: `name` or `name[key=value,...]`. */
#pragma once

#include "base/error.h"
#include "protocol/voxel/coords.h"

enum { BLOCK_WORD_MAX = 31, BLOCK_STATES_MAX = 4, BLOCK_TEXT_MAX = 291 };

typedef struct {
    char key[BLOCK_WORD_MAX + 1], value[BLOCK_WORD_MAX + 1];
} BlockState;

/* In lower case, with the states sorted by key. */
typedef struct {
    char name[BLOCK_WORD_MAX + 1];
    int state_count;
    BlockState states[BLOCK_STATES_MAX];
} BlockName;

typedef struct {
    char text[BLOCK_TEXT_MAX + 1];
} BlockText;

/* Whether `word` is 1 to BLOCK_WORD_MAX lower-case letters, digits or underscores. */
bool block_word_is_valid(const char *word);
/* Takes any letter case, order of states, and blanks round the words. */
bool block_name_parse(const char *text, BlockName *name, Error *error);
/* The same for states alone, "key=value,key=value". The name that it gives means nothing. */
bool block_states_parse(const char *states, BlockName *name);
BlockText block_name_text(const BlockName *name);
/* NULL if there is no such state. */
const char *block_name_state(const BlockName *name, const char *key);
/* Whether `name` has every state of `wanted`, with the same value. */
bool block_name_has_states(const BlockName *name, const BlockName *wanted);
/* Turns and mirrors the states `facing` and `axis`, minding `join=corner`. */
void block_name_transform(BlockName *name, Transform transform);
