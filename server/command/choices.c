#include "server/command/choices.h"

enum { NAMES_MAX = 300 };

const char *const name_lists[NAMES_COUNT + 1] = {"blocks", "items", "players", "commands", NULL};

void choices_offer(Choices *choices, const char *word, size_t size) {
    size_t typed = strlen(choices->start);
    if (choices->has_more || size < typed || strncasecmp(word, choices->start, typed) != 0) {
        return;
    }
    ARRAY_EACH (i, choices->words) {
        if (strncmp(choices->words->items[i], word, size) == 0 && !choices->words->items[i][size]) {
            return;
        }
    }
    choices->has_more = choices->words->count == NAMES_MAX;
    if (!choices->has_more) {
        ARRAY_PUSH(choices->words, text_copy_part(word, size));
    }
}
