/* Finding someone, and going to them. */
#include "server/game/ai/behaviours.h"
#include "server/game/combat/arrows.h"
#include "server/game/paths/route.h"

enum { STEER_TICKS = 5 };

bool can_see(const Sim *sim, const Entity *viewer, const Entity *other) {
    return line_is_clear(&sim->space, eye_of(viewer), eye_of(other));
}

Player *seen_player(const Sim *sim, uint32_t id) {
    const Account *account = id < CREATURE_IDS_FROM ? account_by_id(sim, id) : NULL;
    return account && account->entity && entity_is_visible(account->entity)
               ? account_player(account)
               : NULL;
}

Player *nearest_player(const Sim *sim, const Creature *creature, int range,
                       bool (*passes)(const Sim *sim, const Creature *creature, Player *player)) {
    EntityList near = {0};
    entities_in(sim, ENTITY_PLAYER, chunks_around(creature_cell(creature), range), &near);
    Player *nearest = NULL;
    int64_t least = (int64_t)range * UNIT;
    ARRAY_EACH (i, &near) {
        Player *player = LIST_OWNER(near.items[i], Player, entity);
        int64_t gap = gap_between(&creature->entity, &player->entity);
        if (gap < least && entity_is_visible(&player->entity) && passes(sim, creature, player)) {
            least = gap;
            nearest = player;
        }
    }
    ARRAY_FREE(&near);
    return nearest;
}

/* Where no path leads on it presses straight ahead, and so is through as soon as a way opens. */
void approach(Sim *sim, Creature *creature, Vector point, int speed) {
    if (route_follow(sim, creature, cell_containing(point), speed) != ROUTE_UNDER_WAY) {
        walk_toward(creature, point, speed);
        creature_wait(sim, creature, 2 * STEER_TICKS);
    } else {
        creature->think_tick = MIN_OF(creature->think_tick, sim->tick + STEER_TICKS);
    }
}
