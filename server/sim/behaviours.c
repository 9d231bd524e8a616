#include "server/sim/behaviours.h"

typedef struct {
    ARRAY(const Behaviour *) lists; /* one after another */
    size_t *starts;                 /* by block id */
} Behaviours;

extern const Feature behaviours_feature;

const Behaviour *const *behaviours_of(const Sim *sim, BlockId block) {
    const Behaviours *behaviours = sim_state(sim, &behaviours_feature);
    return &behaviours->lists.items[behaviours->starts[block]];
}

static bool is_chosen(const Behaviour *behaviour, const Block *block, const BlockRules *rules) {
    return behaviour->is_chosen ? behaviour->is_chosen(block, rules)
                                : block_has_tag(block, behaviour->name);
}

static void start(Sim *sim, Database *database) {
    (void)database;
    Behaviours *behaviours = sim_state(sim, &behaviours_feature);
    const BlockTable *blocks = &sim->content->blocks;
    behaviours->starts = memory_zeroed(blocks->count, sizeof *behaviours->starts);
    ARRAY_EACH (id, blocks) {
        behaviours->starts[id] = behaviours->lists.count;
        for (const Behaviour *const *at = sim->game->behaviours; *at; at++) {
            if (!blocks->items[id].missing &&
                is_chosen(*at, &blocks->items[id], sim_rules(sim, (BlockId)id))) {
                ARRAY_PUSH(&behaviours->lists, *at);
            }
        }
        ARRAY_PUSH(&behaviours->lists, NULL);
    }
}

static void free_state(void *state) {
    Behaviours *behaviours = state;
    ARRAY_FREE(&behaviours->lists);
    free(behaviours->starts);
}

const Feature behaviours_feature = {sizeof(Behaviours), start, .free = free_state};
