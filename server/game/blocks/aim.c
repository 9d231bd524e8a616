/* Whether a player can act on their target at all. */
#include "server/game/blocks/actions.h"
#include "server/game/players/movement.h"
#include "server/game/players/rights.h"

static bool read_failure(const Sim *sim, const Aim *aim) {
    return world_area_failure(sim->world, aim->player->entity.chunk) ||
           world_area_failure(sim->world, chunk_containing(aim->target));
}

bool aim_waits_for_land(const Sim *sim, const Aim *aim) {
    ChunkPos chunk = chunk_containing(aim->target);
    bool near =
        block_in_world(aim->target) && chunk_distance(chunk, aim->player->entity.chunk) <= 1;
    return !read_failure(sim, aim) &&
           (aim->player->held || (near && !world_area_ready(sim->world, chunk)));
}

static Verdict check_land(const Sim *sim, const Aim *aim, Vector eye) {
    BlockPos at = aim->target;
    if (!block_in_world(at) || !cell_in_reach(eye, at)) {
        return verdict_refusal("out_of_reach", "%d %d %d is %s", at.x, at.y, at.z,
                               block_in_world(at) ? "more than 6 blocks from your eye"
                                                  : "outside the world");
    }
    if (read_failure(sim, aim)) {
        return verdict_refusal("unreadable",
                               "the server cannot read the land there; tell its host");
    }
    if (aim->player->held || !world_area_ready(sim->world, chunk_containing(at))) {
        return verdict_refusal("not_loaded", "the land there is not loaded");
    }
    return sim_is_set_aside(sim, at)
               ? verdict_refusal("unreadable", "the land there is damaged; tell the server's host")
               : verdict_ok();
}

static bool ray_shows_target(const Sim *sim, const Aim *aim, Vector eye, Action action) {
    const ItemTable *items = &sim->content->items;
    bool scoops = action == apply_item && (size_t)aim->item < items->count &&
                  item_is_empty_bucket(&items->items[aim->item]);
    bool may_be_behind = action == place_block || action == apply_item;
    RayHit hit;
    return (scoops ? ray_cast_wet : ray_cast)(&sim->space, eye, aim->look, &hit) &&
           hit.face == aim->face &&
           (block_same(hit.cell, aim->target) ||
            (may_be_behind &&
             block_same(block_plus(hit.cell, face_steps[aim->face]), aim->target)));
}

static Verdict check_rights(const Sim *sim, const Aim *aim, Action action) {
    Right right = action == use_block ? areas_right_to_use(sim, aim->target) : RIGHT_BUILD;
    return rights_check_block(sim, aim->player->account, aim->target, right);
}

/* Such an item needs no block. Where there is none that is the player's to touch, it is used on
 * nothing. */
static bool needs_no_block(const Sim *sim, const Aim *aim, Action action) {
    const ItemTable *items = &sim->content->items;
    return action == apply_item && aim->item > 0 && (size_t)aim->item < items->count &&
           item_is_used_by_mods(&items->items[aim->item]) && !aim->player->entity.is_spectator &&
           (player_is_creative(aim->player) || player_hand(aim->player)->item == aim->item);
}

Verdict aim_perform(Sim *sim, const Aim *aim, Action action) {
    BlockPos at = aim->target;
    Vector eye = eye_position(movement_feet_at(sim, aim->player, aim->input));
    Verdict verdict = check_land(sim, aim, eye);
    if (needs_no_block(sim, aim, action) &&
        (verdict.error[0] || !ray_shows_target(sim, aim, eye, action) ||
         sim_block(sim, at) == BLOCK_AIR || check_rights(sim, aim, action).error[0])) {
        return use_item_on_nothing(sim, aim->player, (ItemId)aim->item);
    }
    if (verdict.error[0]) {
        return verdict;
    }
    if (!ray_shows_target(sim, aim, eye, action)) {
        verdict = verdict_refusal(
            "not_visible", "you are not looking at the %s face of a block %s %d %d %d",
            face_names[aim->face], action == place_block ? "next to" : "at", at.x, at.y, at.z);
    } else if (!(verdict = check_rights(sim, aim, action)).error[0]) {
        verdict = action(sim, aim);
    }
    /* A plugin may have sent the player away, and so let the land go. */
    if (world_area_ready(sim->world, chunk_containing(at))) {
        verdict.block = world_shown_block(sim->world, at);
    }
    return verdict;
}
