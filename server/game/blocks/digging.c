/* Digging, which the server times. */
#include "server/game/blocks/actions.h"
#include "server/game/items/ground.h"
#include "server/game/items/inventory.h"
#include "server/game/machines/container.h"

typedef struct {
    BlockPos cell;
    BlockId block;
    ItemId item;
    uint64_t started_tick; /* 0 if there is none */
} Dig;

static Dig *dig_of(Player *player) {
    static const Component component = {sizeof(Dig)};
    return entity_component(&player->entity, &component);
}

static int duration(const Sim *sim, const Aim *aim) {
    return player_is_creative(aim->player) ? 0
                                           : dig_duration(space_block(&sim->space, aim->target),
                                                          player_held_item(sim, aim->player));
}

/* A dig goes on while its cell, its block and the item in hand stay the same. */
static void continue_dig(const Sim *sim, const Aim *aim) {
    Dig *dig = dig_of(aim->player);
    Dig now = {aim->target, sim_block(sim, aim->target), player_hand(aim->player)->item,
               sim->real_tick};
    if (!dig->started_tick || !block_same(dig->cell, now.cell) || dig->block != now.block ||
        dig->item != now.item) {
        *dig = now;
    }
}

static bool check_breakable(const Sim *sim, const Aim *aim, Verdict *refusal) {
    return duration(sim, aim) != DIG_NEVER || REFUSE(refusal, "unbreakable", "%s cannot be dug",
                                                     space_block(&sim->space, aim->target)->text);
}

Verdict dig_start(Sim *sim, const Aim *aim) {
    dig_of(aim->player)->started_tick = 0;
    continue_dig(sim, aim);
    Verdict refusal;
    return check_breakable(sim, aim, &refusal) ? verdict_ok() : refusal;
}

/* What comes away by itself drops as if by the right tool. */
static void plan_gain(Change *change, BlockPos cell) {
    Sim *sim = change->sim;
    BlockId id = sim_block(sim, cell);
    const Block *block = sim_block_type(sim, id);
    Player *player = cause_player(sim, change->cause);
    if (player &&
        (player_is_creative(player) || !dig_yields(block, player_held_item(sim, player)))) {
        return;
    }
    BlockPos first = first_half(sim, cell, id);
    cell = block_in_world(first) && sim_block(sim, first) == block->other_half ? first : cell;
    ARRAY_EACH (i, &sim_rules(sim, id)->drops) {
        const LootLine *line = &sim_rules(sim, id)->drops.items[i];
        change_add_gain(change, cell, line->item, loot_line_roll(line, &sim->random));
    }
}

void plan_digging(Change *change, BlockPos cell) {
    change_set_block(change, cell, BLOCK_AIR);
    plan_gain(change, cell);
}

static bool can_be_dug(const Change *change, Verdict *refusal) {
    const Aim *aim = change->context;
    return check_breakable(change->sim, aim, refusal) &&
           (ground_has_room(change->sim, aim->target) ||
            REFUSE(refusal, "ground_full", "too much lies on the ground here; pick some up first"));
}

Verdict dig_finish(Sim *sim, const Aim *aim) {
    continue_dig(sim, aim);
    Player *player = aim->player;
    int ticks = duration(sim, aim);
    if (ticks != DIG_NEVER && sim->real_tick < dig_of(player)->started_tick + (uint64_t)ticks) {
        return verdict_pending();
    }
    for (const Behaviour *const *at = behaviours_of(sim, sim_block(sim, aim->target)); *at; at++) {
        if ((*at)->dug_by) {
            dig_of(player)->started_tick = 0;
            return (*at)->dug_by(sim, player->account->id, aim->target);
        }
    }
    Event event = aim_event(aim, EVENT_DIG, sim_block(sim, aim->target));
    Change change = {sim, by_hand_of(player), .condition = can_be_dug, .context = aim,
                     .event = &event};
    Verdict refusal;
    if (!can_be_dug(&change, &refusal) || !aim_ask_to_open(sim, aim, "dig", &refusal)) {
        return refusal;
    }
    plan_digging(&change, aim->target);
    if (!change_check(&change, &refusal)) {
        change_free(&change);
        return refusal;
    }
    if (player_hand(player)->item != event.item && !change.has_chosen_drops) {
        change.gains.count = 0; /* a plugin has taken the tool */
        plan_gain(&change, aim->target);
    }
    bool wears = space_block(&sim->space, aim->target)->dig_ticks > 0 &&
                 player_held_item(sim, player)->tool != TOOL_HAMMER;
    dig_of(player)->started_tick = 0;
    Container container;
    if (container_at(sim, aim->target, &container) && container_has_loot(sim, &container)) {
        container_open(sim, &container); /* so that the loot spills */
    }
    change_apply(&change);
    if (wears) {
        player_wear_tool(sim, player);
    }
    return verdict_changed();
}
