#include "client/play/game/book.h"

#include <string.h>

enum { MACHINES_MAX = 256, RECIPES_MAX = 4096 };

static void ask(Book *book, const Session *session, Question question, const char *subject) {
    static const char *const topics[] = {[ASKING_INDEX] = "index",
                                         [ASKING_MACHINE] = "machine",
                                         [ASKING_RECIPE] = "recipe",
                                         [ASKING_BLOCK] = "machine"};
    book->question = question;
    text_print(book->subject, sizeof book->subject, "%s", subject);
    book->request = hamlet_ask(session->client, topics[question], subject);
}

void book_update(Book *book, const Session *session, int32_t seen_block) {
    const json_t *machines = json_object_get(book->index, "machines");
    const json_t *crafting = json_object_get(book->index, "crafting");
    int32_t item = hamlet_block_item(session->client, seen_block);
    if (book->request) {
        return;
    }
    if (item && !map_put(&book->probed, (uint64_t)item, book)) {
        book->subject_item = item;
        ask(book, session, ASKING_BLOCK,
            bare_name(hamlet_block_name(session->client, seen_block)).text);
    } else if (!book->index) {
        ask(book, session, ASKING_INDEX, "");
    } else if (book->machines_asked < MIN_OF(json_array_size(machines), MACHINES_MAX)) {
        ask(book, session, ASKING_MACHINE,
            json_text(json_array_get(machines, book->machines_asked++)));
    } else if (book->recipes_asked < MIN_OF(json_array_size(crafting), RECIPES_MAX)) {
        ask(book, session, ASKING_RECIPE,
            json_text(json_array_get(crafting, book->recipes_asked++)));
    }
}

/* The answer also lists other recipes that give an item of that name. */
static void add_crafting(Book *book, const Session *session, const json_t *list) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *entry = json_array_get(list, i);
        if (!json_object_get(entry, "in") &&
            strcmp(json_text(json_object_get(entry, "name")), book->subject) == 0) {
            Recipe recipe;
            recipe_read(&recipe, entry, session->client);
            ARRAY_PUSH(&book->crafting, recipe);
            return;
        }
    }
}

bool book_take_verdict(Book *book, const Session *session, const HamletEvent *verdict) {
    if (!book->request || verdict->request != book->request) {
        return false;
    }
    book->request = 0;
    json_t *answer = verdict->name[0] ? NULL : json_loads(hamlet_guide(session->client), 0, NULL);
    if (book->question == ASKING_INDEX) {
        book->index = answer ? json_incref(answer) : json_null();
    } else if (book->question == ASKING_RECIPE) {
        add_crafting(book, session, json_object_get(answer, "recipes"));
    } else if (book->question == ASKING_MACHINE && answer) {
        Blueprint blueprint;
        blueprint_read(&blueprint, answer, session->client);
        ARRAY_PUSH(&book->machines, blueprint);
    } else if (answer && !json_object_get(answer, "layers")) {
        map_put(&book->stations, (uint64_t)book->subject_item, book);
    }
    json_decref(answer);
    return true;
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
