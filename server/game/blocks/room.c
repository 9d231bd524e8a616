/* Whether a block can be at a cell. */
#include "server/game/blocks/actions.h"

bool face_is_firm(const Sim *sim, BlockId block, Face face) {
    return block_face_is_firm(&sim->content->blocks, &sim->content->rules, block, face);
}

bool has_support(const Change *change, BlockPos cell, BlockId block) {
    const Content *content = change->sim->content;
    Face side = sim_rules(change->sim, block)->support;
    return side == FACE_COUNT ||
           block_rests_on(&content->blocks, &content->rules, block,
                          change_block(change, block_plus(cell, face_steps[side])));
}

const Entity *entity_in_the_way(const Sim *sim, BlockPos cell, BlockId block) {
    const Block *type = sim_block_type(sim, block);
    ChunkPos chunk = chunk_containing(cell);
    EntityList near = {0};
    if (type->collides) {
        ChunkRect area = chunk_rect_grown((ChunkRect){chunk, chunk}, 1, 1);
        entities_in(sim, ENTITY_PLAYER, area, &near);
        entities_in(sim, ENTITY_CREATURE, area, &near);
    }
    const Entity *found = NULL;
    for (size_t i = 0; i < near.count && !found; i++) {
        const Entity *entity = near.items[i];
        bool meets = body_meets_block(entity->motion.feet, entity->size, cell, type);
        found = meets && !entity->is_spectator ? entity : NULL;
    }
    ARRAY_FREE(&near);
    return found;
}

BlockPos first_half(const Sim *sim, BlockPos cell, BlockId block) {
    const Block *type = sim_block_type(sim, block);
    return type->is_second_half ? block_plus(cell, face_steps[type->other_side]) : cell;
}
