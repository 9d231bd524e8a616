/* What the server's guide has told so far. It is asked in the background, and one question at a
 * time, as the library keeps the last answer alone. */
#pragma once

#include "client/play/game/recipe.h"
#include "protocol/base/map.h"

typedef enum { ASKING_INDEX, ASKING_MACHINE, ASKING_RECIPE, ASKING_BLOCK } Question;

/* A zeroed one is empty. */
typedef struct {
    ARRAY(Blueprint) machines;
    Recipes crafting;

    json_t *index;
    size_t machines_asked, recipes_asked;
    /* Of blocks, by their item: those that were asked about, and those that have a window. */
    Map probed, stations;
    int64_t request; /* that is unanswered, or 0 */
    Question question;
    char subject[NAME_BYTES];
    int32_t subject_item;
} Book;

/* Asks the next question, if none is open. Whether `seen_block` has a window comes first. */
void book_update(Book *book, const Session *session, int32_t seen_block);
/* Returns whether the verdict was the book's. */
bool book_take_verdict(Book *book, const Session *session, const HamletEvent *verdict);
void book_free(Book *book);

bool book_knows_station(const Book *book, const Session *session, int32_t block);
/* Whether some crafting recipe needs the block nearby. */
bool book_knows_bench(const Book *book, const Session *session, int32_t block);
