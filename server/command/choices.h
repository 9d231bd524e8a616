/* The words that a half-typed one could go on to be. */
#pragma once

#include "server/command/command.h"

typedef struct {
    const char *start;
    TextList *words;
    bool has_more; /* than are worth listing */
} Choices;

/* By NameList. Ends with NULL. */
extern const char *const name_lists[NAMES_COUNT + 1];

/* Takes the first `size` bytes of `word`, if they fit and are new. */
void choices_offer(Choices *choices, const char *word, size_t size);
