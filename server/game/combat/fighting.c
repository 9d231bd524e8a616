#include "server/game/combat/fighting.h"

#include "server/game/combat/arrows.h"
#include "server/game/combat/blows.h"
#include "server/game/creatures/creatures.h"
#include "server/game/items/inventory.h"
#include "server/game/players/movement.h"
#include "server/game/players/spectators.h"

enum {
    /* Clients show things 3 ticks late, and a frame or a pass may add to that. */
    REWIND_TICKS_MIN = 7,
    REWIND_TICKS_MAX = TICKS_PER_SECOND,
    AIM_MARGIN = UNIT / 4,
    PACE_SLACK_TICKS = 3, /* by which one blow may be early, at the cost of the next */
};

_Static_assert((int)REWIND_TICKS_MAX + 1 < PAST_TICKS, "entities remember far enough back");

typedef struct {
    uint64_t next_blow_tick; /* by the ticks that the player saw */
    uint64_t strike_tick;
    uint64_t draw_tick; /* 0 unless a bow is drawn */
    int draw_slot;
} Fighter;

static const Component fighter_component = {sizeof(Fighter)};

static Fighter *fighter_of(Player *player) {
    return entity_component(&player->entity, &fighter_component);
}

/* A blow is one round trip late, and two if it had to be sent again. */
static uint64_t judged_tick(const Sim *sim, const Swing *swing) {
    uint64_t trips_ticks = 2 * (uint64_t)swing->round_trip_ms * TICKS_PER_SECOND / 1000;
    uint64_t rewind = MIN_OF(REWIND_TICKS_MIN + trips_ticks, REWIND_TICKS_MAX);
    return CLAMP(swing->seen_tick, sim->real_tick - MIN_OF(rewind, sim->real_tick), sim->real_tick);
}

static Entity *entity_seen(const Sim *sim, uint32_t id) {
    Entity *entity = active_entity_by_id(sim, id);
    return entity && entity_is_visible(entity) ? entity : NULL;
}

static bool can_act(const Player *player, Verdict *refusal) {
    return spectator_check(player, refusal) &&
           (!player->held || REFUSE(refusal, "not_loaded", "the land there is not loaded"));
}

Entity *swing_target(Sim *sim, const Swing *swing, Verdict *refusal) {
    if (!can_act(swing->player, refusal)) {
        return NULL;
    }
    Vector eye = eye_position(movement_feet_at(sim, swing->player, swing->input));
    Entity *target = entity_seen(sim, swing->target);
    bool was_in_reach = false;
    /* It was shown between two ticks. A player's steps may count for the tick before their own. */
    uint64_t seen = judged_tick(sim, swing);
    for (uint64_t tick = seen - (seen > 0);
         target && target != &swing->player->entity && tick <= seen + 1; tick++) {
        Vector feet = entity_feet_at(target, tick);
        if (blow_distance(&sim->space, eye, swing->look, feet, target->size, AIM_MARGIN) >= 0) {
            return target;
        }
        was_in_reach |= body_in_reach(eye, feet, target->size, 0);
    }
    *refusal =
        was_in_reach
            ? verdict_refusal("not_visible", "you are not looking at it, or a block is in the way")
            : verdict_refusal("out_of_reach", "it is not within %d blocks of your eye",
                              BLOW_REACH / UNIT);
    return NULL;
}

static bool holds_bow(const Sim *sim, Player *player) {
    return text_has_word(player_held_item(sim, player)->tags, "bows");
}

Verdict swing_strike(Sim *sim, const Swing *swing) {
    Player *player = swing->player;
    Fighter *fighter = fighter_of(player);
    /* By the attacker's time, so that blows which the network has bunched both land. */
    uint64_t seen = judged_tick(sim, swing);
    if (seen + PACE_SLACK_TICKS < fighter->next_blow_tick) {
        return verdict_refusal("too_fast", "you can strike %d times a second",
                               TICKS_PER_SECOND / BLOW_TICKS);
    }
    Verdict verdict;
    Entity *target = swing_target(sim, swing, &verdict);
    int damage = holds_bow(sim, player) ? 0 : player_held_item(sim, player)->damage;
    Harm harm = {HARM_BLOW,
                 MAX_OF(damage, 1),
                 by_hand_of(player),
                 player->entity.id,
                 .pushes = true,
                 .push_yaw = swing->look.yaw,
                 .weapon = player_hand(player)->item};
    if (!target || !entity_hurt(sim, target, harm, &verdict)) {
        return verdict;
    }
    *fighter = (Fighter){MAX_OF(fighter->next_blow_tick, seen) + BLOW_TICKS, sim->real_tick};
    player_wear_tool(sim, player);
    return verdict_changed();
}

/* ITEM_NONE if they have none. */
static ItemId first_arrow(const Sim *sim, const Player *player) {
    const Stack *slots = player->account->inventory.slots;
    for (const Stack *stack = slots; stack < slots + INVENTORY_SLOTS; stack++) {
        if (stack->count && text_has_word(sim->content->items.items[stack->item].tags, "arrows")) {
            return stack->item;
        }
    }
    return ITEM_NONE;
}

static bool can_shoot(const Sim *sim, Player *player, Verdict *refusal) {
    return can_act(player, refusal) &&
           (holds_bow(sim, player) || REFUSE(refusal, "no_item", "you are not holding a bow")) &&
           (player_is_creative(player) || first_arrow(sim, player) ||
            REFUSE(refusal, "no_item", "you have no arrows"));
}

Verdict bow_draw(Sim *sim, Player *player) {
    Verdict verdict = verdict_ok();
    Fighter *fighter = fighter_of(player);
    fighter->draw_tick = can_shoot(sim, player, &verdict) ? sim->real_tick : 0;
    fighter->draw_slot = player->account->inventory.selected;
    return verdict;
}

bool player_is_drawing(const Sim *sim, Player *player) {
    const Fighter *fighter = entity_find_component(&player->entity, &fighter_component);
    return fighter && fighter->draw_tick &&
           fighter->draw_slot == player->account->inventory.selected && holds_bow(sim, player);
}

static Verdict loose(Sim *sim, const Swing *swing, int ticks) {
    Player *player = swing->player;
    Verdict refusal;
    if (!player_is_creative(player) && !inventory_take(sim, by_hand_of(player), player->account,
                                                       first_arrow(sim, player), 1, &refusal)) {
        return refusal;
    }
    Vector velocity = look_direction(swing->look);
    for (int axis = 0; axis < 3; axis++) {
        velocity.axis[axis] = velocity.axis[axis] * ARROW_SPEED * ticks / DRAW_TICKS_MAX / ONE;
    }
    int points = player_held_item(sim, player)->damage * ticks / DRAW_TICKS_MAX;
    Cause cause = {BY_HAND, player->account->id, .through = "arrow", .is_delayed = true};
    arrow_shoot(
        sim, &player->entity, eye_position(movement_feet_at(sim, player, swing->input)), velocity,
        (Harm){.points = MAX_OF(points, 1), .cause = cause, .weapon = player_hand(player)->item});
    player_wear_tool(sim, player);
    return verdict_changed();
}

Verdict bow_shoot(Sim *sim, const Swing *swing, int ticks) {
    Player *player = swing->player;
    Fighter *fighter = fighter_of(player);
    Verdict verdict = verdict_ok();
    if (ticks >= DRAW_TICKS_MIN && can_shoot(sim, player, &verdict)) {
        if (!player_is_drawing(sim, player)) {
            bow_draw(sim, player);
        }
        if (sim->real_tick < fighter->draw_tick + (uint64_t)ticks) {
            return verdict_pending();
        }
        verdict = loose(sim, swing, ticks);
    }
    fighter->draw_tick = 0;
    return verdict;
}

uint64_t player_strike_tick(Player *player) {
    const Fighter *fighter = entity_find_component(&player->entity, &fighter_component);
    return fighter ? fighter->strike_tick : 0;
}
