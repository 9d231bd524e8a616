/* Placing a block, and using one. */
#include "server/game/aim.h"
#include "server/game/block_changes.h"
#include "server/game/doors.h"
#include "server/game/history.h"
#include "server/game/inventory.h"
#include "server/game/windows.h"

static VerdictMessage check_room(const Game *game, BlockPos cell, BlockId id) {
    const Block *block = &game->content->blocks.items[id];
    const Block *present = block_in_world(cell) ? space_block(&game->space, cell) : NULL;
    if (!present || !present->replaceable) {
        return verdict_refusal("occupied", "there is %s at %d %d %d",
                               present ? present->text : "no room", cell.x, cell.y, cell.z);
    }
    ChunkPos chunk = chunk_containing(cell);
    for (size_t i = 0; i < game->players.count && block->collides; i++) {
        const Player *player = game->players.items[i];
        if (chunk_distance(player->anchor, chunk) <= 1 &&
            body_meets_block(player->motion.feet, PLAYER_BODY, cell, block)) {
            return verdict_refusal("occupied", "%s is standing there", player->account->row.name);
        }
    }
    return verdict_ok();
}

VerdictMessage place_block(Game *game, const Aim *aim) {
    const BlockTable *blocks = &game->content->blocks;
    Player *player = aim->player;
    BlockId id = (BlockId)aim->block, upper;
    if (id >= blocks->count || !blocks->items[id].placeable) {
        return verdict_refusal("no_item", "players cannot place that block");
    }
    if (!player_is_creative(player) && player_hand(player)->item != blocks->items[id].item) {
        return verdict_refusal("no_item", "you are not holding %s",
                               block_name_of(&blocks->items[id]).name);
    }
    BlockPos above = block_plus(aim->target, face_steps[FACE_UP]);
    bool is_tall = door_upper_half(game, id, &upper);
    VerdictMessage room = check_room(game, aim->target, id);
    if (room.error[0] || (is_tall && (room = check_room(game, above, upper)).error[0]) ||
        aim_is_settled_by_plugins(game, aim, (Event){EVENT_PLACE}, place_block, &room)) {
        return room;
    }
    game_set_block(game, aim->target, id);
    if (is_tall) {
        game_set_block(game, above, upper);
    }
    if (!player_is_creative(player)) {
        history_note_item(game, player_hand(player)->item, -1);
        stack_take(player_hand(player), 1);
        inventory_changed(game, player->account);
    }
    return verdict_changed();
}

VerdictMessage use_block(Game *game, const Aim *aim) {
    Holder holder;
    if (holder_at(game, aim->target, &holder)) {
        window_open(game, aim->player, &holder, aim->target, aim->look);
        return verdict_ok();
    }
    const Block *block = space_block(&game->space, aim->target);
    return restate_both_halves(game, aim->target, "open", block_open_after_use(block))
               ? verdict_changed()
               : verdict_refusal("no_use", "%s neither opens nor holds anything",
                                 block_name_of(block).name);
}
