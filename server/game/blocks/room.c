/* Whether a block can be at a cell. */
#include "server/game/blocks/actions.h"

bool face_is_firm(const Sim *sim, BlockId block, Face face) {
    const Block *type = sim_block_type(sim, block);
    int axis = face_axes(face).normal;
    BlockPos step = face_steps[face];
    bool reaches =
        step.x + step.y + step.z > 0 ? type->outline.max[axis] == 16 : type->outline.min[axis] == 0;
    /* What opens or joins changes its shape. */
    bool stays = type->toggled == block && (face >= FACE_UP || !sim_rules(sim, block)->joins);
    return type->collides && reaches && stays;
}

bool has_support(const Change *change, BlockPos cell, BlockId block) {
    const Sim *sim = change->sim;
    const BlockRules *rules = sim_rules(sim, block);
    if (rules->support == FACE_COUNT) {
        return true;
    }
    BlockId support = change_block(change, block_plus(cell, face_steps[rules->support]));
    const Block *type = sim_block_type(sim, block);
    bool is_own_stem =
        type->shape == SHAPE_CROSS && type->family == sim_block_type(sim, support)->family;
    return rules->stands_on
               ? rules->stands_on[support]
               : is_own_stem || face_is_firm(sim, support, face_opposite(rules->support));
}

const Entity *entity_in_the_way(const Sim *sim, BlockPos cell, BlockId block) {
    const Block *type = sim_block_type(sim, block);
    ChunkPos chunk = chunk_containing(cell);
    EntityList near = {0};
    if (type->collides) {
        entities_in(sim, chunk_rect_grown((ChunkRect){chunk, chunk}, 1, 1), &near);
    }
    const Entity *found = NULL;
    for (size_t i = 0; i < near.count && !found; i++) {
        const Entity *entity = near.items[i];
        bool is_solid = !entity->is_spectator && entity->kind != ENTITY_FALLING_BLOCK;
        found = is_solid && body_meets_block(entity->motion.feet, entity->size, cell, type) ? entity
                                                                                            : NULL;
    }
    ARRAY_FREE(&near);
    return found;
}

BlockPos first_half(const Sim *sim, BlockPos cell, BlockId block) {
    const Block *type = sim_block_type(sim, block);
    return type->is_second_half ? block_plus(cell, face_steps[type->other_side]) : cell;
}
