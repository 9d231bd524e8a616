#include "server/plugin/time_share.h"

#include "base/numbers.h"

static Debt *debt_of(const TimeDebtor *debtor, uint64_t payer) {
    ARRAY_EACH (i, &debtor->debts) {
        if (debtor->debts.items[i].payer == payer) {
            return &debtor->debts.items[i];
        }
    }
    return NULL;
}

bool time_share_allows(const TimeShare *share, const TimeDebtor *debtor, uint64_t payer) {
    const Debt *debt = debt_of(debtor, payer);
    return (debtor->total_us < OVERDRAWN_US || debtor->this_tick_us < SHARE_PER_TICK_US) &&
           (!debt || debt->us * (int64_t)(share->owing.count * debtor->debts.count) < CREDIT_US);
}

void time_share_charge(TimeShare *share, TimeDebtor *debtor, uint64_t payer, int64_t spent_us) {
    if (debtor->debts.count == 0) {
        ARRAY_PUSH(&share->owing, debtor);
    }
    Debt *debt = debt_of(debtor, payer);
    if (debt) {
        debt->us += spent_us;
    } else {
        ARRAY_PUSH(&debtor->debts, (Debt){payer, spent_us});
    }
    debtor->total_us += spent_us;
    debtor->this_tick_us += spent_us;
}

static int compare_debts(const void *first, const void *second) {
    int64_t a = ((const Debt *)first)->us, b = ((const Debt *)second)->us;
    return COMPARE(a, b);
}

int debtors_compare(const void *first, const void *second) {
    int64_t a = (*(TimeDebtor *const *)first)->total_us,
            b = (*(TimeDebtor *const *)second)->total_us;
    return COMPARE(a, b);
}

/* Pays one of `debtors` their part. With the least first, what one does not need goes to the rest.
 */
static int64_t take_part(int64_t *left_us, size_t debtors, int64_t owed_us) {
    int64_t part_us = MIN_OF(owed_us, *left_us / (int64_t)debtors);
    *left_us -= part_us;
    return part_us;
}

static void pay_off(TimeDebtor *debtor, int64_t left_us) {
    debtor->total_us -= left_us;
    debtor->this_tick_us = 0;
    ARRAY_SORT(&debtor->debts, compare_debts);
    size_t kept = 0;
    ARRAY_EACH (i, &debtor->debts) {
        Debt debt = debtor->debts.items[i];
        debt.us -= take_part(&left_us, debtor->debts.count - i, debt.us);
        debtor->debts.items[kept] = debt;
        kept += debt.us > 0;
    }
    debtor->debts.count = kept;
}

void time_share_tick(TimeShare *share) {
    int64_t left_us = SHARE_PER_TICK_US;
    ARRAY_SORT(&share->owing, debtors_compare);
    size_t kept = 0;
    ARRAY_EACH (i, &share->owing) {
        TimeDebtor *debtor = share->owing.items[i];
        pay_off(debtor, take_part(&left_us, share->owing.count - i, debtor->total_us));
        share->owing.items[kept] = debtor;
        kept += debtor->debts.count > 0;
    }
    share->owing.count = kept;
}

void time_share_leave(TimeShare *share, TimeDebtor *debtor) {
    ARRAY_REMOVE(&share->owing, debtor);
    ARRAY_FREE(&debtor->debts);
}

void time_share_free(TimeShare *share) {
    ARRAY_FREE(&share->owing);
}
