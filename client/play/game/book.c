#include "client/play/game/book.h"

#include <string.h>

enum { MACHINES_MAX = 256, RECIPES_MAX = 4096 };

static Question ask(const Session *session, Purpose purpose, const char *subject, int32_t item) {
    static const char *const topics[] = {[ASKING_INDEX] = "index",
                                         [ASKING_MACHINE] = "machine",
                                         [ASKING_RECIPE] = "recipe",
                                         [ASKING_BLOCK] = "machine"};
    Question question = {hamlet_ask(session->client, topics[purpose], subject), purpose,
                         .item = item};
    text_print(question.subject, sizeof question.subject, "%s", subject);
    return question;
}

static Question ask_next(Book *book, const Session *session, int32_t seen_block) {
    const json_t *machines = json_object_get(book->index, "machines");
    const json_t *crafting = json_object_get(book->index, "crafting");
    int32_t item = hamlet_block_item(session->client, seen_block);
    if (item && !map_put(&book->probed, (uint64_t)item, book)) {
        return ask(session, ASKING_BLOCK,
                   bare_name(hamlet_block_name(session->client, seen_block)).text, item);
    }
    if (!book->index_asked) {
        book->index_asked = true;
        return ask(session, ASKING_INDEX, "", 0);
    }
    if (book->machines_asked < MIN_OF(json_array_size(machines), MACHINES_MAX)) {
        return ask(session, ASKING_MACHINE,
                   json_text(json_array_get(machines, book->machines_asked++)), 0);
    }
    if (book->recipes_asked < MIN_OF(json_array_size(crafting), RECIPES_MAX)) {
        return ask(session, ASKING_RECIPE,
                   json_text(json_array_get(crafting, book->recipes_asked++)), 0);
    }
    return (Question){0};
}

void book_update(Book *book, const Session *session, int32_t seen_block) {
    for (size_t i = 0; i < COUNT_OF(book->open); i++) {
        if (!book->open[i].request) {
            book->open[i] = ask_next(book, session, seen_block);
        }
    }
}

/* The answer also lists other recipes that give an item of that name. */
static void add_crafting(Book *book, const Session *session, const char *name, const json_t *list) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *entry = json_array_get(list, i);
        if (!json_object_get(entry, "in") &&
            strcmp(json_text(json_object_get(entry, "name")), name) == 0) {
            Recipe recipe;
            recipe_read(&recipe, entry, session->client);
            ARRAY_PUSH(&book->crafting, recipe);
            return;
        }
    }
}

static void take_answer(Book *book, const Session *session, const Question *question,
                        json_t *answer) {
    if (question->purpose == ASKING_INDEX) {
        book->index = json_incref(answer);
    } else if (question->purpose == ASKING_RECIPE) {
        add_crafting(book, session, question->subject, json_object_get(answer, "recipes"));
    } else if (question->purpose == ASKING_MACHINE) {
        Blueprint blueprint;
        blueprint_read(&blueprint, answer, session->client);
        ARRAY_PUSH(&book->machines, blueprint);
    } else if (!json_object_get(answer, "layers")) {
        map_put(&book->stations, (uint64_t)question->item, book);
    }
}

bool book_take_verdict(Book *book, const Session *session, const HamletEvent *verdict) {
    for (Question *question = book->open; question < book->open + COUNT_OF(book->open);
         question++) {
        if (question->request && question->request == verdict->request) {
            json_t *answer = json_loads(hamlet_answer(session->client, verdict->request), 0, NULL);
            if (answer) {
                take_answer(book, session, question, answer);
            }
            json_decref(answer);
            question->request = 0;
            return true;
        }
    }
    return false;
}

bool book_knows_station(const Book *book, const Session *session, int32_t block) {
    return map_get(&book->stations, (uint64_t)hamlet_block_item(session->client, block));
}

bool book_knows_bench(const Book *book, const Session *session, int32_t block) {
    Title name = bare_name(hamlet_block_name(session->client, block));
    ARRAY_EACH (i, &book->crafting) {
        if (name.text[0] && strcmp(book->crafting.items[i].at, name.text) == 0) {
            return true;
        }
    }
    return false;
}

void book_free(Book *book) {
    ARRAY_EACH (i, &book->machines) {
        ARRAY_FREE(&book->machines.items[i].recipes);
    }
    ARRAY_FREE(&book->machines);
    ARRAY_FREE(&book->crafting);
    map_free(&book->probed);
    map_free(&book->stations);
    json_decref(book->index);
}
