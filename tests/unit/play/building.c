#include "tests/unit/play/building.h"

const Multiblock *site_multiblock(const Rig *rig, Site site) {
    const Multiblock *multiblock = multiblocks_find(&rig->sim->content->multiblocks, site.machine);
    assert_non_null(multiblock);
    return multiblock;
}

Face site_face(Site site, Face face) {
    static const Face right_of[] = {[FACE_SOUTH] = FACE_EAST,
                                    [FACE_WEST] = FACE_SOUTH,
                                    [FACE_NORTH] = FACE_WEST,
                                    [FACE_EAST] = FACE_NORTH};
    if (face == FACE_SOUTH || face == FACE_NORTH) {
        return face == FACE_SOUTH ? site.side : face_opposite(site.side);
    }
    if (face == FACE_EAST || face == FACE_WEST) {
        Face right = right_of[site.side];
        return (face == FACE_EAST) != site.mirrored ? right : face_opposite(right);
    }
    return face;
}

BlockPos site_cell(const Rig *rig, Site site, BlockPos offset) {
    BlockPos from = block_minus(offset, site_multiblock(rig, site)->trigger);
    BlockPos east = face_steps[site_face(site, FACE_EAST)], south = face_steps[site.side];
    return block_plus(site.trigger, AT(east.x * from.x + south.x * from.z, from.y,
                                       east.z * from.x + south.z * from.z));
}

BlockId site_block(const Rig *rig, Site site, const MultiblockPart *part) {
    const BlockTable *blocks = &rig->sim->content->blocks;
    BlockId id = part->key->block;
    if (block_name_state(&part->key->wanted, "facing")) {
        Face facing = site_face(site, block_facing(&blocks->items[id]));
        assert_true(block_with_state(blocks, id, "facing", face_names[facing], &id));
    }
    return id;
}

void site_approach(Actor *actor, Site site) {
    BlockPos out = face_steps[site.side];
    actor_stand(actor, AT(site.trigger.x + 3 * out.x, 4, site.trigger.z + 3 * out.z));
}

static void set_parts(Rig *rig, Site site, bool built) {
    const Multiblock *multiblock = site_multiblock(rig, site);
    ARRAY_EACH (i, &multiblock->parts) {
        const MultiblockPart *part = &multiblock->parts.items[i];
        rig_set_block(rig, site_cell(rig, site, part->offset),
                      built ? site_block(rig, site, part) : BLOCK_AIR);
    }
    rig_settle(rig);
}

void site_build(Rig *rig, Site site) {
    set_parts(rig, site, true);
}

void site_clear(Rig *rig, Site site) {
    set_parts(rig, site, false);
}

void site_form(Actor *actor, Site site) {
    site_approach(actor, site);
    site_build(actor->rig, site);
    assert_done(actor_hammer(actor, site.trigger, site.side));
    assert_string_equal(actor->verdict.detail, site.machine);
}
