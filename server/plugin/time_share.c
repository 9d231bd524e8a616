#include "server/plugin/time_share.h"

#include "base/numbers.h"

static Debt *debt_of(const Ledger *ledger, uint64_t payer) {
    ARRAY_EACH (i, &ledger->debts) {
        if (ledger->debts.items[i].payer == payer) {
            return &ledger->debts.items[i];
        }
    }
    return NULL;
}

bool time_share_allows(const TimeShare *share, const Ledger *ledger, uint64_t payer) {
    const Debt *debt = debt_of(ledger, payer);
    return (ledger->total_us < OVERDRAWN_US || ledger->this_tick_us < SHARE_PER_TICK_US) &&
           (!debt || debt->us * (int64_t)(share->owing.count * ledger->debts.count) < CREDIT_US);
}

void time_share_charge(TimeShare *share, Ledger *ledger, uint64_t payer, int64_t spent_us) {
    if (ledger->debts.count == 0) {
        ARRAY_PUSH(&share->owing, ledger);
    }
    Debt *debt = debt_of(ledger, payer);
    if (debt) {
        debt->us += spent_us;
    } else {
        ARRAY_PUSH(&ledger->debts, (Debt){payer, spent_us});
    }
    ledger->total_us += spent_us;
    ledger->this_tick_us += spent_us;
}

static int compare_debts(const void *first, const void *second) {
    int64_t a = ((const Debt *)first)->us, b = ((const Debt *)second)->us;
    return COMPARE(a, b);
}

int ledgers_compare(const void *first, const void *second) {
    int64_t a = (*(Ledger *const *)first)->total_us, b = (*(Ledger *const *)second)->total_us;
    return COMPARE(a, b);
}

/* Pays one of `debtors` their part. With the least first, what one does not need goes to the rest.
 */
static int64_t take_part(int64_t *left_us, size_t debtors, int64_t owed_us) {
    int64_t part_us = MIN_OF(owed_us, *left_us / (int64_t)debtors);
    *left_us -= part_us;
    return part_us;
}

static void pay_off(Ledger *ledger, int64_t left_us) {
    ledger->total_us -= left_us;
    ledger->this_tick_us = 0;
    ARRAY_SORT(&ledger->debts, compare_debts);
    size_t kept = 0;
    ARRAY_EACH (i, &ledger->debts) {
        Debt debt = ledger->debts.items[i];
        debt.us -= take_part(&left_us, ledger->debts.count - i, debt.us);
        ledger->debts.items[kept] = debt;
        kept += debt.us > 0;
    }
    ledger->debts.count = kept;
}

void time_share_tick(TimeShare *share) {
    int64_t left_us = SHARE_PER_TICK_US;
    ARRAY_SORT(&share->owing, ledgers_compare);
    size_t kept = 0;
    ARRAY_EACH (i, &share->owing) {
        Ledger *ledger = share->owing.items[i];
        pay_off(ledger, take_part(&left_us, share->owing.count - i, ledger->total_us));
        share->owing.items[kept] = ledger;
        kept += ledger->debts.count > 0;
    }
    share->owing.count = kept;
}

void time_share_leave(TimeShare *share, Ledger *ledger) {
    ARRAY_REMOVE(&share->owing, ledger);
    ARRAY_FREE(&ledger->debts);
}

void time_share_free(TimeShare *share) {
    ARRAY_FREE(&share->owing);
}
