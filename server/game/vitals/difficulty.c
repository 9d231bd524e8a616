#include "server/game/vitals/difficulty.h"

#include "server/sim/key_values.h"

extern const Feature difficulty_feature;

static Difficulty *level_of(const Sim *sim) {
    return sim_state(sim, &difficulty_feature);
}

Difficulty difficulty_of(const Sim *sim) {
    return *level_of(sim);
}

void difficulty_set(Sim *sim, Difficulty difficulty) {
    *level_of(sim) = difficulty;
    kv_set_option(sim, "difficulty", json_pack("{s:s}", "level", difficulty_names[difficulty]));
}

/* A world whose row is absent or damaged is peaceful. */
static void start(Sim *sim, Database *database) {
    (void)database;
    const char *kept = json_string_value(json_object_get(kv_option(sim, "difficulty"), "level"));
    int level, asked = sim->settings->difficulty;
    if (kept && text_to_choice(kept, difficulty_names, &level, &(Error){0})) {
        *level_of(sim) = (Difficulty)level;
    }
    if (asked != OPTION_UNSET && (Difficulty)asked != difficulty_of(sim)) {
        difficulty_set(sim, (Difficulty)asked);
    }
}

const Feature difficulty_feature = {sizeof(Difficulty), start};
