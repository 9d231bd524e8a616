/* The words that a half-typed one could go on to be, on the console and in chat. */
#pragma once

#include "server/command/command.h"

enum { FORMS_MAX = 4 };

struct Choices {
    const char *start;
    TextList *words;
    size_t most;                     /* 0 for as many as a console lists */
    bool has_more;                   /* than that */
    const Command *forms[FORMS_MAX]; /* the first rows that the line may be meant for */
    int form_count;
};

/* Who is typing. */
typedef struct {
    CommandTable table;
    /* A player's, who is offered only what they may run or know. */
    const Call *call;
    /* Without that, for a console on another thread or machine: offers what `names` would. */
    void (*ask_for_names)(const void *context, Choices *choices, NameList kind);
    const void *context;
} Typist;

/* By NameList. Ends with NULL. */
extern const char *const name_lists[NAMES_COUNT + 1];

/* Takes the first `size` bytes of `word`, if they fit and are new. */
void choices_offer(Choices *choices, const char *word, size_t size);
void choices_offer_names(Choices *choices, const Call *call, NameList kind);
/* `choices->start` is the last word of the line, and points into it. */
void choices_complete(Choices *choices, const Typist *typist, const char *line);

/* The answer to a player's `complete`, as docs/protocol.md gives it. */
json_t *choices_for_player(Shell *shell, Account *account, const char *line);
