#include "server/game/tall_doors.h"

#include "server/game/door.h"

static bool half_of(const Game *game, BlockId id, const char *half, BlockId *found) {
    const BlockTable *blocks = &game->content->blocks;
    return block_has_tag(&blocks->items[id], "doors") &&
           block_with_state(blocks, id, "half", half, found) && *found != id;
}

bool door_upper_half(const Game *game, BlockId id, BlockId *upper) {
    return half_of(game, id, "top", upper);
}

bool door_other_half(const Game *game, BlockPos block, BlockPos *other) {
    BlockId id = game_block(game, block), wanted;
    bool is_lower = half_of(game, id, "top", &wanted);
    *other = block_plus(block, face_steps[is_lower ? FACE_UP : FACE_DOWN]);
    return (is_lower || half_of(game, id, "bottom", &wanted)) && block_in_world(*other) &&
           game_block(game, *other) == wanted;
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
