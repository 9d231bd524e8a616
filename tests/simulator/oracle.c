/* Each commit takes all that has changed, so the disk must always hold a state that the world was
 * in, and a confirmation rules out every state from before its action. */
#include <inttypes.h>

#include "tests/simulator/simulation.h"

static const Survey *latest(const Simulation *sim) {
    return &sim->states.items[sim->states.count - 1];
}

static Survey survey_now(Simulation *sim) {
    Survey survey;
    if (!survey_take(&sim->surveyor, sim->game, &survey)) {
        fail("a chunk was unloaded, and came back different");
    }
    return survey;
}

static int64_t record(Simulation *sim, Survey survey) {
    if (sim->states.count == 0 || survey.digest != latest(sim)->digest) {
        ARRAY_PUSH(&sim->states, survey);
        sim->tally->fingerprint = mix_bits(sim->tally->fingerprint + survey.digest);
    }
    return (int64_t)sim->states.count - 1;
}

static void check_amounts(const Survey *before, const Survey *after, const char *when) {
    int material = survey_differing_material(before, after);
    if (material >= 0) {
        fail("items are not conserved %s: %s went from %" PRId64 " to %" PRId64, when,
             material_names[material], before->amounts[material], after->amounts[material]);
    }
}

int64_t oracle_note(Simulation *sim) {
    Survey survey = survey_now(sim);
    check_amounts(latest(sim), &survey, "in play");
    return record(sim, survey);
}

int64_t oracle_note_command(Simulation *sim) {
    return record(sim, survey_now(sim));
}

void oracle_confirm(Simulation *sim, int64_t state, const char *who, int64_t request) {
    if (state > sim->confirmed) {
        sim->confirmed = state;
        text_print(sim->last_confirmed, sizeof sim->last_confirmed, "%s", who);
    }
    trace("state %" PRId64 " is confirmed to %s, up to request %" PRId64, state, who, request);
}

void oracle_check_recovery(Simulation *sim) {
    memset(sim->surveyor.chunks, 0, sizeof sim->surveyor.chunks);
    Survey found = survey_now(sim);
    int64_t same = (int64_t)sim->states.count - 1;
    bool amounts_occurred = false;
    for (; same >= 0 && sim->states.items[same].digest != found.digest; same--) {
        amounts_occurred |= same >= sim->confirmed &&
                            survey_differing_material(&sim->states.items[same], &found) < 0;
    }
    if (same < 0 && sim->states.count) {
        if (!amounts_occurred) {
            check_amounts(&sim->states.items[sim->confirmed], &found, "over the crash");
        }
        fail("the disk holds a state that the world was never in");
    }
    if (same >= 0 && same < sim->confirmed) {
        fail("a confirmed action is lost: the disk holds state %" PRId64 ", but %" PRId64
             " was confirmed to %s",
             same, sim->confirmed, sim->last_confirmed);
    }
    trace("the disk holds state %" PRId64 " of %zu", same, sim->states.count);
    /* A command that finds its change already made answers at once, so this too is a promise. */
    oracle_confirm(sim, record(sim, found), "whoever saw the last start", 0);
}
