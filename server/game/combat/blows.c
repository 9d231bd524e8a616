#include "server/game/combat/blows.h"

#include "server/game/combat/arrows.h"
#include "server/game/creatures/creatures.h"
#include "server/game/players/player.h"

typedef struct {
    uint32_t victim;
    Harm harm;
} Blow;

typedef ARRAY(Blow) Blows;

extern const Feature blows_feature;

void blow_land_soon(Sim *sim, const Entity *victim, Harm harm) {
    Blows *blows = sim_state(sim, &blows_feature);
    ARRAY_PUSH(blows, (Blow){victim->id, harm});
}

static Entity *entity_by_id(const Sim *sim, uint32_t id) {
    Creature *creature = creature_by_id(sim, id);
    const Account *account = account_by_id(sim, id);
    return creature && creature->is_active ? &creature->entity : account ? account->entity : NULL;
}

static void tick(Sim *sim) {
    Blows *blows = sim_state(sim, &blows_feature);
    ARRAY_EACH (i, blows) {
        Entity *victim = entity_by_id(sim, blows->items[i].victim);
        if (victim) { /* one that does not land is spent all the same */
            entity_hurt(sim, victim, blows->items[i].harm, &(Verdict){0});
        }
    }
    blows->count = 0;
}

static void free_state(void *state) {
    ARRAY_FREE((Blows *)state);
}

const Feature blows_feature = {sizeof(Blows), .tick = tick, .free = free_state};
