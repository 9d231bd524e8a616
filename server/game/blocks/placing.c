/* Placing a block, and using one. */
#include "server/game/blocks/actions.h"
#include "server/game/items/inventory.h"
#include "server/game/machines/windows.h"

static bool check_room(const Sim *sim, BlockPos cell, BlockId id, Verdict *refusal) {
    const Block *present = space_block(&sim->space, cell);
    if (!present->replaceable) {
        return REFUSE(refusal, "occupied", "there is %s at %d %d %d", present->text, cell.x, cell.y,
                      cell.z);
    }
    const Entity *in_the_way = entity_in_the_way(sim, cell, id);
    const Account *account = in_the_way ? account_by_id(sim, in_the_way->id) : NULL;
    return !in_the_way || REFUSE(refusal, "occupied", "%s is standing there",
                                 account ? account->name : "something");
}

static bool check_support(const Change *change, BlockPos cell, BlockId id, Verdict *refusal) {
    if (has_support(change, cell, id)) {
        return true;
    }
    const Sim *sim = change->sim;
    const BlockRules *rules = sim_rules(sim, id);
    BlockName name = block_name_of(sim_block_type(sim, id));
    if (!rules->stands_on) {
        return REFUSE(refusal, "no_support", "%s needs a solid %s", name.name,
                      rules->support == FACE_DOWN ? "floor" : "wall");
    }
    Buffer grounds = {0};
    ARRAY_EACH (ground, &sim->content->blocks) {
        const Block *type = sim_block_type(sim, (BlockId)ground);
        if (rules->stands_on[ground] && type->family == ground) {
            buffer_append_text(&grounds, grounds.size ? ", " : "");
            buffer_append_text(&grounds, block_name_of(type).name);
        }
    }
    *refusal = verdict_refusal("no_support", "%s stands only on %.*s", name.name, (int)grounds.size,
                               (const char *)grounds.data);
    buffer_free(&grounds);
    return false;
}

static bool has_room(const Change *change, Verdict *refusal) {
    const Aim *aim = change->context;
    bool is_free = check_room(change->sim, aim->target, (BlockId)aim->block, refusal) &&
                   check_support(change, aim->target, (BlockId)aim->block, refusal);
    for (size_t i = 0; i < change->cells.count && is_free; i++) {
        const CellEdit *edit = &change->cells.items[i];
        is_free = block_same(edit->cell, aim->target) || edit->after == BLOCK_AIR ||
                  check_room(change->sim, edit->cell, edit->after, refusal);
    }
    return is_free;
}

/* The block as it was asked for, if that has support; else on the wall that was aimed at, or any.
 */
static BlockId supported_form(const Change *change, const Aim *aim, BlockId asked) {
    const Sim *sim = change->sim;
    if (has_support(change, aim->target, asked)) {
        return asked;
    }
    BlockId chosen = asked, form = sim_block_type(sim, asked)->wall_form;
    for (int turn = 0; turn < FACE_COUNT; turn++, form = sim_block_type(sim, form)->refaced) {
        const Block *type = sim_block_type(sim, form);
        if (type->placeable && has_support(change, aim->target, form) &&
            (chosen == asked || type->facing == aim->face)) {
            chosen = form;
        }
    }
    return chosen;
}

static bool item_places(const Sim *sim, const Item *item, BlockId block) {
    const Block *own = sim_block_type(sim, item->block);
    BlockId family = sim_block_type(sim, block)->family;
    return item->block &&
           (own->family == family || sim_block_type(sim, own->wall_form)->family == family);
}

Verdict place_block(Sim *sim, const Aim *aim) {
    BlockId id = (BlockId)aim->block;
    if (id >= sim->content->blocks.count || !sim_block_type(sim, id)->placeable) {
        return verdict_refusal("no_item", "players cannot place that block");
    }
    bool pays = !player_is_creative(aim->player);
    const Item *held = player_held_item(sim, aim->player);
    if (pays && !item_places(sim, held, id)) {
        return verdict_refusal("no_item", "you are not holding %s",
                               block_name_of(sim_block_type(sim, id)).name);
    }
    Aim chosen = *aim;
    Event event;
    Change change = {sim, by_hand_of(aim->player), .condition = has_room, .context = &chosen,
                     .event = &event};
    id = pays && held->places_exactly ? held->block : id;
    id = supported_form(&change, aim,
                        sim_rules(sim, id)->placed_as ? sim_rules(sim, id)->placed_as : id);
    chosen.block = id;
    event = aim_event(aim, EVENT_PLACE, id);
    change_set_block(&change, aim->target, id);
    if (pays) {
        BlockPos cell = first_half(sim, aim->target, id);
        change_add_gain(&change, cell, player_hand(aim->player)->item, -1);
        change_add_gain(&change, cell, held->emptied, 1);
    }
    Verdict refusal;
    return change_commit(&change, &refusal) ? verdict_changed() : refusal;
}

static Verdict use_as_built(Sim *sim, const Aim *aim) {
    Container container;
    Verdict refusal;
    if (!aim_ask_to_open(sim, aim, NULL, &refusal)) {
        return refusal;
    }
    if (container_at(sim, aim->target, &container)) {
        window_open(sim, aim->player, &container, aim->target, aim->look);
        return verdict_ok();
    }
    Change change = {sim, by_hand_of(aim->player)};
    for (const Behaviour *const *at = behaviours_of(sim, sim_block(sim, aim->target)); *at; at++) {
        if ((*at)->used_by && change_is_empty(&change)) {
            return (*at)->used_by(sim, aim->player->account->id, aim->target);
        }
        if ((*at)->used) {
            (*at)->used(&change, aim->target);
        }
    }
    if (change_is_empty(&change)) {
        return verdict_refusal("no_use", "%s neither opens nor holds anything",
                               block_name_of(space_block(&sim->space, aim->target)).name);
    }
    return change_commit(&change, &refusal) ? verdict_changed() : refusal;
}

Verdict use_block(Sim *sim, const Aim *aim) {
    Verdict theirs;
    return aim_ask(sim, aim, aim_event(aim, EVENT_USE, sim_block(sim, aim->target)), &theirs)
               ? verdict_after_plugins(use_as_built(sim, aim), theirs)
               : theirs;
}
