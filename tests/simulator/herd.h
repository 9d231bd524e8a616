/* The creatures' part of a survey. Health, places and love are left out, as they change by
 * themselves. A creature is worth what its death would drop, and a seed that has not died counts as
 * its creature whether or not that is in memory. */
#pragma once

#include "server/game/creatures/creatures.h"
#include "server/game/rollback/ledger.h"

/* What creatures yield, and leads. */
enum { GOAT_GOODS, GOAT_LEADS, GOAT_MATERIALS };

typedef struct {
    int64_t amounts[GOAT_MATERIALS];
    int64_t spent; /* feed and name tags, of which play may only leave fewer */
} GoatWorth;

typedef struct {
    uint64_t digest;
    GoatWorth worth; /* of the creatures alone, until the items are added */
    int64_t deaths;  /* since the world began */
    /* The last rollback, and what by its ledger the world has too much. */
    uint64_t ledger_digest;
    int64_t rollback;
    LedgerState ledger_state;
    GoatWorth surplus;
} HerdSurvey;

typedef struct {
    int64_t births, deaths, seeds_died, revivals, crossings, stops, kill_rows, rollbacks_resumed,
        monsters_died;
} HerdTally;

typedef struct {
    int64_t key;
    ChunkPos chunk;
    BlockPos cell;
    bool is_active, is_young, is_monster;
} Head;

typedef ARRAY(Head) Heads;

typedef struct {
    HerdTally *tally;
    Heads heads; /* as last seen; none after a start */
    HerdSurvey last;
    json_t *ledger; /* that `last` has; a reference */
    BlockPos last_death;
} Herd;

/* Flat land has no herds or villagers, so this sows the yards, and opens their doors. It goes after
 * the stock features. */
extern const Feature sowing_feature;

/* What one of the item is worth. False if it is none of the goats' business. */
bool goat_item_worth(const char *item, GoatWorth *worth);
void goat_worth_add(GoatWorth *sum, const GoatWorth *worth, int64_t count);

HerdSurvey herd_survey(Herd *herd, const Sim *sim);
/* For a start, or the end. */
void herd_forget(Herd *herd);
/* `before` and `after` have the items too. Each fails the run if the step breaks its rules. */
void herd_check_play(const HerdSurvey *before, const HerdSurvey *after);
void herd_check_rollback(const HerdSurvey *before, const HerdSurvey *after);
/* After a start, from a state with so many deaths: the history has each, and no more. */
void herd_check_history(Herd *herd, const Sim *sim, int64_t deaths);

/* In the midst of one, blocks and items come and go. */
static inline bool herd_is_rolling_back(const HerdSurvey *survey) {
    return survey->ledger_state == LEDGER_ROLLING_BACK || survey->ledger_state == LEDGER_UNDOING;
}
