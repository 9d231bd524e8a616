#include "server/game/combat/blows.h"

#include "server/game/combat/arrows.h"
#include "server/game/creatures/creatures.h"
#include "server/game/creatures/wounds.h"
#include "server/game/players/player.h"
#include "server/game/vitals/health.h"

typedef struct {
    uint32_t victim;
    Harm harm;
} Blow;

typedef ARRAY(Blow) Blows;

extern const Feature blows_feature;

bool entity_hurt(Sim *sim, Entity *victim, Harm harm, Verdict *refusal) {
    return victim->kind == ENTITY_PLAYER
               ? player_hurt(sim, LIST_OWNER(victim, Player, entity), harm, refusal)
               : creature_hurt(sim, creature_of(victim), harm, refusal);
}

void blow_land_soon(Sim *sim, const Entity *victim, Harm harm) {
    Blows *blows = sim_state(sim, &blows_feature);
    ARRAY_PUSH(blows, (Blow){victim->id, harm});
}

static void tick(Sim *sim) {
    Blows *blows = sim_state(sim, &blows_feature);
    ARRAY_EACH (i, blows) {
        Entity *victim = active_entity_by_id(sim, blows->items[i].victim);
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
