/* Each commit takes all that has changed, so the disk must always hold a state that the world was
 * in, and a confirmation rules out every state from before its action. */
#include <inttypes.h>

#include "tests/simulator/simulation.h"

static const Survey *latest(const Simulation *run) {
    return &run->states.items[run->states.count - 1];
}

static Survey survey_now(Simulation *run) {
    Survey survey;
    if (!survey_take(&run->surveyor, run->sim, &survey)) {
        fail("a chunk was unloaded, and came back different");
    }
    return survey;
}

static int64_t record(Simulation *run, Survey survey) {
    if (run->states.count == 0 || survey.digest != latest(run)->digest) {
        ARRAY_PUSH(&run->states, survey);
        run->tally->fingerprint = mix_bits(run->tally->fingerprint + survey.digest);
    }
    return (int64_t)run->states.count - 1;
}

static void check_amounts(const Survey *before, const Survey *after, const char *when) {
    int material = survey_differing_material(before, after);
    if (material >= 0) {
        fail("items are not conserved %s: %s went from %" PRId64 " to %" PRId64, when,
             material_names[material], before->amounts[material], after->amounts[material]);
    }
}

int64_t oracle_note(Simulation *run) {
    Survey survey = survey_now(run);
    if (herd_is_rolling_back(&latest(run)->herd)) { /* which after a crash goes on in the ticks */
        herd_check_rollback(&latest(run)->herd, &survey.herd);
    } else {
        check_amounts(latest(run), &survey, "in play");
        herd_check_play(&latest(run)->herd, &survey.herd);
    }
    return record(run, survey);
}

int64_t oracle_note_command(Simulation *run) {
    Survey survey = survey_now(run);
    if (survey.herd.ledger_digest != latest(run)->herd.ledger_digest) {
        herd_check_rollback(&latest(run)->herd, &survey.herd);
    }
    return record(run, survey);
}

void oracle_confirm(Simulation *run, int64_t state, const char *who, int64_t request) {
    if (state > run->confirmed) {
        run->confirmed = state;
        text_print(run->last_confirmed, sizeof run->last_confirmed, "%s", who);
    }
    trace("state %" PRId64 " is confirmed to %s, up to request %" PRId64, state, who, request);
}

int64_t coal_in_bank(const Simulation *run) {
    int64_t coal = 0;
    for (const Visitor *visitor = run->visitors; visitor < run->visitors + VISITORS; visitor++) {
        coal += banked_coal(run->sim, visitor->name);
    }
    return coal;
}

void oracle_check_recovery(Simulation *run) {
    memset(run->surveyor.chunks, 0, sizeof run->surveyor.chunks);
    herd_forget(&run->surveyor.herd);
    Survey found = survey_now(run);
    run->tally->coal_banked += coal_in_bank(run);
    run->tally->coal_in_purses += run->surveyor.coal_in_purses;
    int64_t same = (int64_t)run->states.count - 1;
    bool amounts_occurred = false;
    for (; same >= 0 && run->states.items[same].digest != found.digest; same--) {
        amounts_occurred |= same >= run->confirmed &&
                            survey_differing_material(&run->states.items[same], &found) < 0;
    }
    if (same < 0 && run->states.count) {
        if (!amounts_occurred) {
            check_amounts(&run->states.items[run->confirmed], &found, "over the crash");
        }
        fail("the disk holds a state that the world was never in");
    }
    if (same >= 0 && same < run->confirmed) {
        fail("a confirmed action is lost: the disk holds state %" PRId64 ", but %" PRId64
             " was confirmed to %s",
             same, run->confirmed, run->last_confirmed);
    }
    found.herd.deaths = same < 0 ? 0 : run->states.items[same].herd.deaths;
    herd_check_history(&run->surveyor.herd, run->sim, found.herd.deaths);
    trace("the disk holds state %" PRId64 " of %zu", same, run->states.count);
    /* A command that finds its change already made answers at once, so this too is a promise. */
    oracle_confirm(run, record(run, found), "whoever saw the last start", 0);
}
