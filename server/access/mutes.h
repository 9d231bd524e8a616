/* Who may be heard: a moderator mutes a player for everyone, and a player ignores another for
 * themselves. Both are kept in the key-value store, under the player's name. */
#pragma once

#include "server/access/accounts.h"
#include "server/report/reply.h"

enum { IGNORED_MAX = 100 };

typedef struct {
    int64_t until;      /* a Unix time; 0 is for good */
    const char *reason; /* borrowed */
} Mute;

/* Whether one is in force. A damaged one has no end. */
bool mute_find(const Sim *sim, const Account *account, Mute *mute);
/* NULL ends it. */
void mute_set(Sim *sim, const Account *account, const Mute *mute);
/* The refusal for whatever a muted player would say. NULL, the console, is never muted. */
Verdict mute_check(const Sim *sim, const Account *account);

/* An object whose keys are their names, or NULL. Borrowed. */
json_t *ignored_by(const Sim *sim, const Account *listener);
void ignore_set(Sim *sim, const Account *listener, const Account *speaker, bool is_ignored);
/* Moderators and admins are always heard. */
bool ignores(const Sim *sim, const Account *listener, const Account *speaker);
