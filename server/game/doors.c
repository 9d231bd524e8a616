#include "server/game/doors.h"

#include "server/game/block_changes.h"

bool door_upper_half(const Game *game, BlockId id, BlockId *upper) {
    return block_other_half(&game->content->blocks, id, upper) == FACE_UP;
}

bool door_other_half(const Game *game, BlockPos block, BlockPos *other) {
    BlockId wanted;
    Face side = block_other_half(&game->content->blocks, game_block(game, block), &wanted);
    *other = side == FACE_COUNT ? block : block_plus(block, face_steps[side]);
    return side != FACE_COUNT && block_in_world(*other) && game_block(game, *other) == wanted;
}

static bool restate(Game *game, BlockPos block, const char *key, const char *value) {
    BlockId id;
    bool exists =
        block_with_state(&game->content->blocks, game_block(game, block), key, value, &id);
    if (exists) {
        game_restate_block(game, block, id);
    }
    return exists;
}

bool restate_both_halves(Game *game, BlockPos block, const char *key, const char *value) {
    BlockPos other;
    bool has_other = door_other_half(game, block, &other);
    return restate(game, block, key, value) && (!has_other || restate(game, other, key, value));
}
