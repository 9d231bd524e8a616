/* Using an item on a block: hoes, buckets and seeds. */
#include "server/game/blocks/actions.h"
#include "server/game/items/inventory.h"

static bool still_holds(const Change *change, Verdict *refusal) {
    const Aim *aim = change->context;
    return player_is_creative(aim->player) || player_hand(aim->player)->item == aim->item ||
           REFUSE(refusal, "no_item", "you are not holding %s",
                  change->sim->content->items.items[aim->item].name);
}

static Verdict till(Sim *sim, const Aim *aim) {
    BlockId tilled = sim_rules(sim, sim_block(sim, aim->target))->tilled_as;
    const Block *cover = space_block(&sim->space, block_plus(aim->target, face_steps[FACE_UP]));
    if (!tilled) {
        return verdict_refusal("no_use", "a hoe does nothing to %s",
                               block_name_of(space_block(&sim->space, aim->target)).name);
    }
    if (!cover->replaceable || cover->shape == SHAPE_LIQUID) {
        return verdict_refusal("occupied", "there is %s on top of it", block_name_of(cover).name);
    }
    Event event = aim_event(aim, EVENT_PLACE, tilled);
    Change change = {sim, by_hand_of(aim->player), .condition = still_holds, .context = aim,
                     .event = &event};
    change_set_block(&change, aim->target, tilled);
    Verdict refusal;
    if (!change_commit(&change, &refusal)) {
        return refusal;
    }
    player_wear_tool(sim, aim->player);
    return verdict_changed();
}

/* What the bucket is with that block in it, or ITEM_NONE. */
static ItemId filled_with(const ItemTable *items, ItemId bucket, BlockId block) {
    ARRAY_EACH (id, items) {
        if (items->items[id].emptied == bucket && items->items[id].block == block) {
            return (ItemId)id;
        }
    }
    return ITEM_NONE;
}

static Verdict scoop(Sim *sim, const Aim *aim) {
    BlockId block = sim_block(sim, aim->target);
    ItemId full = filled_with(&sim->content->items, (ItemId)aim->item, block);
    if (!full) {
        return verdict_refusal("no_use", "a bucket is filled from still water");
    }
    Event event = aim_event(aim, EVENT_DIG, block);
    Change change = {sim, by_hand_of(aim->player), .event = &event};
    change_set_block(&change, aim->target, BLOCK_AIR);
    if (!player_is_creative(aim->player)) {
        change_add_gain(&change, aim->target, (ItemId)aim->item, -1);
        change_add_gain(&change, aim->target, full, 1);
    }
    Verdict refusal;
    return change_commit(&change, &refusal) ? verdict_changed() : refusal;
}

/* In the target if that gives way, and else against it. */
static Verdict place_item(Sim *sim, const Aim *aim, const Item *item) {
    Aim placing = *aim;
    placing.block = item->block;
    if (!space_block(&sim->space, aim->target)->replaceable) {
        placing.target = block_plus(aim->target, face_steps[aim->face]);
    }
    if (!block_in_world(placing.target) ||
        !world_area_ready(sim->world, chunk_containing(placing.target))) {
        return verdict_refusal(block_in_world(placing.target) ? "not_loaded" : "occupied",
                               "there is no land there to build on");
    }
    return place_block(sim, &placing);
}

Verdict apply_item(Sim *sim, const Aim *aim) {
    const ItemTable *items = &sim->content->items;
    if (aim->item == ITEM_NONE || (size_t)aim->item >= items->count) {
        return verdict_refusal("no_item", "you are holding nothing");
    }
    Verdict refusal;
    if (!still_holds(&(Change){sim, .context = aim}, &refusal)) {
        return refusal;
    }
    Event event = aim_event(aim, EVENT_USE_ITEM, sim_block(sim, aim->target));
    event.item = (ItemId)aim->item;
    Verdict theirs;
    if (!aim_ask(sim, aim, event, &theirs)) {
        return theirs;
    }
    const Item *item = &items->items[aim->item];
    return verdict_after_plugins(
        item->tool == TOOL_HOE       ? till(sim, aim)
        : item_is_empty_bucket(item) ? scoop(sim, aim)
        : item->block                ? place_item(sim, aim, item)
                      : verdict_refusal("no_use", "%s has no use on a block", item->name),
        theirs);
}
