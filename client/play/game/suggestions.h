/* What the chat's line could go on with. The server is asked about a command; anything else, and
 * all on a server that cannot be asked, goes on with the name of someone online. */
#pragma once

#include "base/allowance.h"
#include "client/play/game/roster.h"
#include "client/play/game/typed.h"

enum { SUGGESTIONS_MAX = 64, USAGES_MAX = 4 };

typedef struct {
    char form[160], help[160];
} CommandForm;

/* A zeroed one is ready. */
typedef struct {
    char line[TYPED_BYTES_MAX + 1]; /* what stands before the cursor */
    int start;                      /* of the word that they would replace */
    Title words[SUGGESTIONS_MAX];
    int count;
    bool has_more;
    int chosen; /* from 1, while Tab goes round them */
    CommandForm usages[USAGES_MAX];
    int usage_count;

    bool is_current; /* they are for this line, and not just left from the last */
    bool are_all;    /* even so, none is missing */
    int owed_step;   /* Tabs that came before either */
    int64_t request; /* one at a time */
    char asked[TYPED_BYTES_MAX + 1];
    Allowance allowance;
} Suggestions;

/* Call when the chat opens. */
void suggestions_reset(Suggestions *suggestions);
/* Call in each frame while it is open. */
void suggestions_update(Suggestions *suggestions, Typed *typed, const Session *session,
                        const Roster *roster);
/* Returns whether the verdict was theirs. */
bool suggestions_take_verdict(Suggestions *suggestions, const Session *session,
                              const HamletEvent *verdict);
/* As Tab does, with 1, or Shift and Tab, with -1: takes the only word, or else the next. It
 * follows an update. */
void suggestions_step(Suggestions *suggestions, Typed *typed, int step);
/* Takes that word, and a space. */
void suggestions_choose(Suggestions *suggestions, Typed *typed, int index);
