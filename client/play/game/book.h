/* What the server's guide has told so far. It is asked in the background. */
#pragma once

#include "base/map.h"
#include "client/play/game/recipe.h"

typedef enum { ASKING_INDEX, ASKING_MACHINE, ASKING_RECIPE, ASKING_BLOCK } Purpose;

typedef struct {
    int64_t request; /* 0 for none */
    Purpose purpose;
    char subject[NAME_BYTES];
    int32_t item; /* of the block that is asked about */
} Question;

/* A zeroed one is empty. */
typedef struct {
    ARRAY(Blueprint) machines;
    Recipes crafting;

    bool index_asked;
    json_t *index;
    size_t machines_asked, recipes_asked;
    /* Of blocks, by their item: those that were asked about, and those that have a window. */
    Map probed, stations;
    Question open[HAMLET_ANSWERS_KEPT - 1]; /* further ones wait; one answer is the chat's */
} Book;

/* Asks the next questions. Whether `seen_block` has a window comes first. */
void book_update(Book *book, const Session *session, int32_t seen_block);
/* Returns whether the verdict was the book's. */
bool book_take_verdict(Book *book, const Session *session, const HamletEvent *verdict);
void book_free(Book *book);

bool book_knows_station(const Book *book, const Session *session, int32_t block);
/* Whether some crafting recipe needs the block nearby. */
bool book_knows_bench(const Book *book, const Session *session, int32_t block);
