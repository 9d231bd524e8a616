#include "server/game/items/pickup.h"

#include "server/access/areas.h"
#include "server/access/border.h"
#include "server/access/history.h"
#include "server/game/items/ground.h"
#include "server/game/items/inventory.h"

typedef struct {
    bool is_near; /* the player has not stepped away from it */
    BlockPos cell;
} LastDrop;

static const Component last_drop = {sizeof(LastDrop)};

Verdict player_drop(Sim *sim, Player *player, int slot, int count) {
    Inventory trial = player->account->inventory;
    BlockPos feet = cell_containing(player->entity.motion.feet);
    if (trial.slots[slot].count == 0) {
        return verdict_refusal("no_item", "that slot is empty");
    }
    if (player->held || !world_area_ready(sim->world, player->entity.chunk)) {
        return verdict_refusal("not_loaded", "the land here is not loaded");
    }
    if (!ground_has_room(sim, feet)) {
        return verdict_refusal("ground_full", "too much lies on the ground here");
    }
    /* What they could not pick up again would be lost to them. */
    Verdict allowed = areas_check_block(sim, player->account, feet, RIGHT_PICKUP);
    if (allowed.error[0] || !border_check(sim, feet, &allowed)) {
        return allowed;
    }
    Stack dropped = stack_take(&trial.slots[slot], count ? count : STACK_MAX);
    Change change = {sim, by_hand_of(player)};
    Verdict verdict = verdict_changed();
    inventory_plan(&change, player->account, trial.slots);
    if (change_commit(&change, &verdict)) {
        BlockPos cell = ground_drop(sim, feet, dropped);
        *(LastDrop *)entity_component(&player->entity, &last_drop) = (LastDrop){true, cell};
        history_note_ground(sim, change.cause, cell, dropped, -dropped.count);
    }
    return verdict;
}

static bool is_within(BlockPos feet, BlockPos pile) {
    return abs(pile.x - feet.x) <= 1 && abs(pile.z - feet.z) <= 1 && pile.y >= feet.y - 1 &&
           pile.y <= feet.y + 2;
}

static void pick_up_in(Sim *sim, Player *player, BlockPos feet, ChunkPos position) {
    const LastDrop *last = entity_component(&player->entity, &last_drop);
    for (size_t i = world_chunk(sim->world, position)->drops.count; i-- > 0;) {
        Drop pile = world_chunk(sim->world, position)->drops.items[i];
        BlockPos place = block_of_cell(position, pile.cell);
        if (!is_within(feet, place) || (last->is_near && block_same(place, last->cell)) ||
            !border_holds(sim, place) || !areas_allow(sim, player->account, place, RIGHT_PICKUP)) {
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
    BlockPos feet = cell_containing(player->entity.motion.feet);
    LastDrop *last = entity_component(&player->entity, &last_drop);
    last->is_near &= is_within(feet, last->cell);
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
