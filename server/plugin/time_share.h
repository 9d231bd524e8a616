/* Divides the plugins' share of the server's time.
 *
 * A call cannot be paused, so it runs on credit, and each tick pays off some of the debt: in equal
 * parts for the plugins that owe, and within a plugin for the payers on whose behalf it ran. Only
 * whoever owes more than their part of the credit has to wait. Nothing tells a slow call before it
 * has run, so each payer may owe one; a crowd that does is let in a tick's share at a time. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/array.h"

enum {
    SHARE_PER_TICK_US = 10000,
    CREDIT_US = 250000,
    OVERDRAWN_US = 1000000 /* what a plugin may owe before that */
};

typedef struct {
    uint64_t payer;
    int64_t us;
} Debt;

/* One plugin's. A zeroed one owes nothing. It must not move while it owes. */
typedef struct {
    ARRAY(Debt) debts;
    int64_t total_us, this_tick_us;
} TimeDebtor;

/* A zeroed one is ready. */
typedef struct {
    ARRAY(TimeDebtor *) owing;
} TimeShare;

/* Whether a call may start. */
bool time_share_allows(const TimeShare *share, const TimeDebtor *debtor, uint64_t payer);
void time_share_charge(TimeShare *share, TimeDebtor *debtor, uint64_t payer, int64_t spent_us);
void time_share_tick(TimeShare *share);
/* Frees the debtor, and forgets its debts. */
void time_share_leave(TimeShare *share, TimeDebtor *debtor);
void time_share_free(TimeShare *share);

/* For sorting pointers to debtors: the one that owes least comes first. */
int debtors_compare(const void *first, const void *second);
