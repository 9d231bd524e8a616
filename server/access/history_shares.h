/* Keeps the history to `history_rows`, at the cost of those who fill it. A household, which is all
 * the names that last came from one address, loses its oldest rows down to a level that is the
 * same for all. Recent rows stay, so that nobody can flood away the record of their own grief: a
 * household that floods is made to wait instead. */
#pragma once

#include "server/access/accounts.h"

/* For so long a row is recent. */
enum { HISTORY_SAFE_DAYS = 3 };

/* Whether the player may change the world. */
bool history_shares_check(const Sim *sim, const Account *account, Verdict *refusal);

/* These are for expiry, which sets the pace. A census counts each author's rows, on the workers. */
bool history_shares_want_census(const Sim *sim);
void history_shares_start_census(Sim *sim, int64_t recent_from);
/* Up to `added` rows are new since the last call. Removes up to `most`. */
void history_shares_trim(Sim *sim, RowChanges *changes, int64_t added, int64_t most);
