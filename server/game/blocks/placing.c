/* Placing a block, and using one. */
#include "server/game/blocks/actions.h"
#include "server/game/items/inventory.h"
#include "server/game/machines/windows.h"

static bool check_room(const Sim *sim, BlockPos cell, BlockId id, Verdict *refusal) {
    const Block *block = &sim->content->blocks.items[id], *present = space_block(&sim->space, cell);
    if (!present->replaceable) {
        return REFUSE(refusal, "occupied", "there is %s at %d %d %d", present->text, cell.x, cell.y,
                      cell.z);
    }
    ChunkPos chunk = chunk_containing(cell);
    EntityList near = {0};
    if (block->collides) {
        entities_in(sim, chunk_rect_grown((ChunkRect){chunk, chunk}, 1, 1), &near);
    }
    const Entity *in_the_way = NULL;
    for (size_t i = 0; i < near.count && !in_the_way; i++) {
        const Entity *entity = near.items[i];
        bool meets = body_meets_block(entity->motion.feet, entity->size, cell, block);
        in_the_way = meets && !entity->is_spectator ? entity : NULL;
    }
    ARRAY_FREE(&near);
    const Account *account = in_the_way ? account_by_id(sim, in_the_way->id) : NULL;
    return !in_the_way || REFUSE(refusal, "occupied", "%s is standing there",
                                 account ? account->name : "something");
}

static bool has_room(const Change *change, Verdict *refusal) {
    const Aim *aim = change->context;
    bool is_free = check_room(change->sim, aim->target, (BlockId)aim->block, refusal);
    for (size_t i = 0; i < change->cells.count && is_free; i++) {
        const CellEdit *edit = &change->cells.items[i];
        is_free = block_same(edit->cell, aim->target) || edit->after == BLOCK_AIR ||
                  check_room(change->sim, edit->cell, edit->after, refusal);
    }
    return is_free;
}

Verdict place_block(Sim *sim, const Aim *aim) {
    const BlockTable *blocks = &sim->content->blocks;
    BlockId id = (BlockId)aim->block;
    if (id >= blocks->count || !blocks->items[id].placeable) {
        return verdict_refusal("no_item", "players cannot place that block");
    }
    bool pays = !player_is_creative(aim->player);
    if (pays && player_hand(aim->player)->item != blocks->items[id].item) {
        return verdict_refusal("no_item", "you are not holding %s",
                               block_name_of(&blocks->items[id]).name);
    }
    Event event = aim_event(aim, EVENT_PLACE, id);
    Change change = {sim, by_hand_of(aim->player), .condition = has_room, .context = aim,
                     .event = &event};
    change_set_block(&change, aim->target, id);
    if (pays) {
        change_set_gain(&change, aim->target, blocks->items[id].item, -1);
    }
    Verdict refusal;
    return change_commit(&change, &refusal) ? verdict_changed() : refusal;
}

Verdict use_block(Sim *sim, const Aim *aim) {
    Container container;
    if (container_at(sim, aim->target, &container)) {
        window_open(sim, aim->player, &container, aim->target, aim->look);
        return verdict_ok();
    }
    Change change = {sim, by_hand_of(aim->player)};
    for (const Behaviour *const *at = behaviours_of(sim, sim_block(sim, aim->target)); *at; at++) {
        if ((*at)->used) {
            (*at)->used(&change, aim->target);
        }
    }
    if (change_is_empty(&change)) {
        return verdict_refusal("no_use", "%s neither opens nor holds anything",
                               block_name_of(space_block(&sim->space, aim->target)).name);
    }
    Verdict refusal;
    return change_commit(&change, &refusal) ? verdict_changed() : refusal;
}
