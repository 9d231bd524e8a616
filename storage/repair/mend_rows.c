#include "storage/repair/mend_rows.h"

#include "storage/tables/state_row.h"

static void mend_row(Mending *mending, Problem *problem) {
    const Table *table = problem->table;
    problem_set_outcome(problem, "%s", table->loss ? table->loss : "it is left out");
    if (table->mend_row) {
        table->mend_row(mending, problem);
    } else {
        mending_remove_row(mending, problem);
    }
}

bool mend_rows(Mending *mending, Problems *problems, Error *error) {
    database_begin(mending->database);
    ARRAY_EACH (i, problems) {
        if (problems->items[i].kind == PROBLEM_ROW) {
            mend_row(mending, &problems->items[i]);
        }
    }
    ARRAY_EACH (i, problems) {
        Problem *problem = &problems->items[i];
        if (problem->table && problem->table->mend_after) {
            problem->table->mend_after(mending, problem);
        }
    }
    state_recount_chunks(mending->database);
    return database_end(mending->database, error);
}
