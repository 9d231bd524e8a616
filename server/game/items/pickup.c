#include "server/game/items/pickup.h"

#include "server/access/areas.h"
#include "server/access/border.h"
#include "server/access/history.h"
#include "server/game/items/ground.h"
#include "server/game/items/inventory.h"

enum { REFUSED_WAIT_TICKS = TICKS_PER_SECOND / 2 };

typedef struct {
    bool is_near; /* the player has not stepped away from what they dropped last */
    BlockPos cell;
    uint64_t resume_tick; /* after a plugin's refusal */
} PickupState;

static const Component pickup_component = {sizeof(PickupState)};

static BlockPos feet_of(const Player *player) {
    return cell_containing(player->entity.motion.feet);
}

static bool check_drop(const Sim *sim, const Player *player, int slot, Verdict *refusal) {
    BlockPos feet = feet_of(player);
    if (player->account->inventory.slots[slot].count == 0) {
        return REFUSE(refusal, "no_item", "that slot is empty");
    }
    if (player->held || !world_area_ready(sim->world, player->entity.chunk)) {
        return REFUSE(refusal, "not_loaded", "the land here is not loaded");
    }
    if (!ground_has_room(sim, feet)) {
        return REFUSE(refusal, "ground_full", "too much lies on the ground here");
    }
    /* What they could not pick up again would be lost to them. */
    *refusal = areas_check_block(sim, player->account, feet, RIGHT_PICKUP);
    return !refusal->error[0] && border_check(sim, feet, refusal);
}

static bool ask_to_drop(const Sim *sim, const Player *player, int slot, int count,
                        Verdict *refusal) {
    const Stack *stack = &player->account->inventory.slots[slot];
    Event event = {EVENT_DROP,          player->account->id, true, .place = feet_of(player),
                   .item = stack->item, .count = count};
    return events_allow(sim, &event, refusal) && check_drop(sim, player, slot, refusal) &&
           (stack->item == event.item ||
            REFUSE(refusal, "cancelled", "a plugin of this server has changed that slot"));
}

Verdict player_drop(Sim *sim, Player *player, int slot, int count) {
    Verdict refusal;
    count = MIN_OF(count ? count : STACK_MAX, player->account->inventory.slots[slot].count);
    if (!check_drop(sim, player, slot, &refusal) ||
        !ask_to_drop(sim, player, slot, count, &refusal)) {
        return refusal;
    }
    Inventory trial = player->account->inventory;
    BlockPos feet = feet_of(player);
    Stack dropped = stack_take(&trial.slots[slot], count);
    Change change = {sim, by_hand_of(player)};
    Verdict verdict = verdict_changed();
    inventory_plan(&change, player->account, trial.slots);
    if (change_commit(&change, &verdict)) {
        BlockPos cell = ground_drop(sim, feet, dropped);
        *(PickupState *)entity_component(&player->entity, &pickup_component) =
            (PickupState){true, cell};
        history_note_ground(sim, change.cause, cell, dropped, -dropped.count);
    }
    return verdict;
}

static bool is_within(BlockPos feet, BlockPos pile) {
    return abs(pile.x - feet.x) <= 1 && abs(pile.z - feet.z) <= 1 && pile.y >= feet.y - 1 &&
           pile.y <= feet.y + 2;
}

static bool is_same_pile(const Chunk *chunk, size_t index, Drop pile) {
    const Drop *now = chunk && index < chunk->drops.count ? &chunk->drops.items[index] : NULL;
    return now && now->cell == pile.cell && now->item == pile.item && now->wear == pile.wear &&
           now->count == pile.count;
}

/* Whether the plugins allow it, and have left the player and the pile where they were. They are
 * not asked about what the player has no room for. */
static bool may_pick_up(Sim *sim, Player *player, ChunkPos position, size_t index) {
    Drop pile = world_chunk(sim->world, position)->drops.items[index], left = pile;
    inventory_try(sim, player->account, &left);
    if (left.count == pile.count) {
        return false;
    }
    Event event = {EVENT_PICK_UP,
                   player->account->id,
                   true,
                   .place = block_of_cell(position, pile.cell),
                   .item = pile.item,
                   .count = (int32_t)(pile.count - left.count)};
    const char *refusal = events_ask(sim, &event);
    if (refusal) {
        PickupState *own = entity_component(&player->entity, &pickup_component);
        own->resume_tick = sim->real_tick + REFUSED_WAIT_TICKS;
        player_tell_refusal(sim, player, refusal);
    }
    return !refusal && !player->held &&
           is_same_pile(world_chunk(sim->world, position), index, pile);
}

static void pick_up_in(Sim *sim, Player *player, BlockPos feet, ChunkPos position) {
    const PickupState *last = entity_component(&player->entity, &pickup_component);
    for (size_t i = world_chunk(sim->world, position)->drops.count; i-- > 0;) {
        const Chunk *chunk = world_chunk(sim->world, position);
        if (!chunk || i >= chunk->drops.count || player->held) { /* by a plugin's doing */
            return;
        }
        Drop pile = chunk->drops.items[i];
        BlockPos place = block_of_cell(position, pile.cell);
        if (!is_within(feet, place) || (last->is_near && block_same(place, last->cell)) ||
            !border_holds(sim, place) || !areas_allow(sim, player->account, place, RIGHT_PICKUP) ||
            (events_are_heard(sim, EVENT_PICK_UP) && !may_pick_up(sim, player, position, i))) {
            continue;
        }
        Drop left = pile;
        Verdict unused; /* it is tried again in the next tick */
        bool has_taken = inventory_give(sim, by_hand_of(player), player->account, &left, &unused) &&
                         left.count < pile.count;
        Drops *drops = has_taken ? world_change_drops(sim->world, position) : NULL;
        if (has_taken) {
            history_note_ground(sim, by_hand_of(player), place,
                                (Stack){pile.item, .wear = pile.wear},
                                (int32_t)(pile.count - left.count));
        }
        if (drops && left.count) {
            drops->items[i].count = left.count;
        } else if (drops) {
            ARRAY_SWAP_REMOVE(drops, i);
        }
    }
}

void player_pick_up(Sim *sim, Player *player) {
    if (player->held || player->entity.is_spectator ||
        account_role(sim, player->account) == ROLE_GUEST) {
        return;
    }
    BlockPos feet = feet_of(player);
    PickupState *last = entity_find_component(&player->entity, &pickup_component);
    if (last) {
        last->is_near &= is_within(feet, last->cell);
    }
    if (last && sim->real_tick < last->resume_tick) {
        return;
    }
    for (int32_t x = chunk_axis(feet.x - 1); x <= chunk_axis(feet.x + 1); x++) {
        for (int32_t z = chunk_axis(feet.z - 1); z <= chunk_axis(feet.z + 1); z++) {
            const Chunk *chunk = world_chunk(sim->world, (ChunkPos){x, z});
            if (chunk && chunk->drops.count) {
                pick_up_in(sim, player, feet, (ChunkPos){x, z});
            }
        }
    }
}

static void tick(Sim *sim) {
    const PlayerList *online = players_online(sim);
    ARRAY_EACH (i, online) {
        if (!online->items[i]->moved_early) {
            player_pick_up(sim, online->items[i]);
        }
    }
}

const Feature pickup_feature = {.real_tick = tick};
