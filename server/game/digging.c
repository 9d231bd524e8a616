/* Digging, which the server times. */
#include "server/game/aim.h"
#include "server/game/areas.h"
#include "server/game/block_changes.h"
#include "server/game/doors.h"
#include "server/game/ground.h"
#include "server/game/history.h"
#include "server/game/holder.h"
#include "server/game/inventory.h"

static int duration(const Game *game, const Aim *aim) {
    return player_is_creative(aim->player) ? 0
                                           : dig_duration(space_block(&game->space, aim->target),
                                                          player_held_item(game, aim->player));
}

/* A dig goes on while its cell, its block and the item in hand stay the same. */
static void continue_dig(const Game *game, const Aim *aim) {
    Dig *dig = &aim->player->dig;
    Dig now = {aim->target, game_block(game, aim->target), player_hand(aim->player)->item,
               game->tick};
    if (!dig->started_tick || !block_same(dig->cell, now.cell) || dig->block != now.block ||
        dig->item != now.item) {
        *dig = now;
    }
}

static VerdictMessage refuse_unbreakable(const Game *game, const Aim *aim) {
    return verdict_refusal("unbreakable", "%s cannot be dug",
                           space_block(&game->space, aim->target)->text);
}

VerdictMessage dig_start(Game *game, const Aim *aim) {
    aim->player->dig.started_tick = 0;
    continue_dig(game, aim);
    return duration(game, aim) == DIG_NEVER ? refuse_unbreakable(game, aim) : verdict_ok();
}

bool dig_takes_longer(Game *game, const Aim *aim) {
    continue_dig(game, aim);
    int ticks = duration(game, aim);
    return ticks != DIG_NEVER && game->tick < aim->player->dig.started_tick + (uint64_t)ticks;
}

static void take_block(Game *game, Player *player, BlockPos cell) {
    const Block *block = space_block(&game->space, cell);
    Holder holder;
    if (holder_at(game, cell, &holder) && holder_has_loot(game, &holder)) {
        holder_open(game, &holder);
    }
    BlockPos other_half;
    if (door_other_half(game, cell, &other_half)) {
        game_set_block(game, other_half, BLOCK_AIR);
    }
    game_set_block(game, cell, BLOCK_AIR);
    if (block->drop && !player_is_creative(player) &&
        dig_yields(block, player_held_item(game, player))) {
        history_note_item(game, block->drop, 1);
        player_receive(game, player, (Stack){block->drop, 1}, cell);
    }
}

VerdictMessage dig_finish(Game *game, const Aim *aim) {
    Player *player = aim->player;
    if (duration(game, aim) == DIG_NEVER) {
        return refuse_unbreakable(game, aim);
    }
    if (!ground_has_room(game, aim->target)) {
        return verdict_refusal("ground_full",
                               "too much lies on the ground here; pick some up first");
    }
    VerdictMessage verdict;
    if (aim_is_settled_by_plugins(game, aim, (Event){EVENT_DIG}, dig_finish, &verdict)) {
        return verdict;
    }
    bool wears = space_block(&game->space, aim->target)->dig_ticks > 0 &&
                 player_held_item(game, player)->tool != TOOL_HAMMER;
    player->dig.started_tick = 0;
    /* Plants and torches come away with what they stand on. */
    BlockPos cell = aim->target;
    do {
        take_block(game, player, cell);
        cell.y++;
    } while (block_in_world(cell) && block_has_tag(space_block(&game->space, cell), "standing") &&
             !areas_check_block(game, player->account, cell).error[0]);
    if (wears) {
        player_wear_tool(game, player);
    }
    return verdict_changed();
}
