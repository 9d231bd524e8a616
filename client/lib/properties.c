/* What the block and item tables say, for those who cannot read their structures. */
#include "base/text.h"
#include "client/lib/client.h"

_Static_assert(HAMLET_CUBE == (int)SHAPE_CUBE && HAMLET_BOXES == (int)SHAPE_BOXES &&
                   HAMLET_CROSS == (int)SHAPE_CROSS && HAMLET_LIQUID == (int)SHAPE_LIQUID,
               "the header's shapes are the table's");
_Static_assert(COUNT_OF((HamletBlock){0}.boxes) == BLOCK_BOXES_MAX, "every box has room");

static void copy_box(BlockBox box, int32_t out[6]) {
    for (int axis = 0; axis < 3; axis++) {
        out[axis] = box.min[axis];
        out[axis + 3] = box.max[axis];
    }
}

int32_t hamlet_block_properties(const HamletClient *client, int32_t block, HamletBlock *about) {
    *about = (HamletBlock){0};
    if (!hamlet_block_name(client, block)) {
        return 0;
    }
    const Block *found = &client->replica.blocks.items[block];
    *about = (HamletBlock){.shape = (int32_t)found->shape,
                           .layer = (int32_t)found->layer,
                           .hides = found->hides,
                           .collides = found->collides,
                           .climbable = found->climbable,
                           .replaceable = found->replaceable,
                           .placeable = found->placeable,
                           .light = found->light,
                           .box_count = found->box_count,
                           .wall_form = found->wall_form};
    for (int face = 0; face < FACE_COUNT; face++) {
        about->tiles[face] = found->tiles[face];
    }
    copy_box(found->outline, about->outline);
    for (int i = 0; i < found->box_count; i++) {
        copy_box(found->boxes[i], about->boxes[i]);
    }
    return 1;
}

int32_t hamlet_block_with_state(const HamletClient *client, int32_t block, const char *key,
                                const char *value) {
    BlockId found;
    return hamlet_block_name(client, block) &&
                   block_with_state(&client->replica.blocks, (BlockId)block, text_or_empty(key),
                                    text_or_empty(value), &found)
               ? found
               : -1;
}

int32_t hamlet_block_has_tag(const HamletClient *client, int32_t block, const char *tag) {
    return hamlet_block_name(client, block) &&
           block_has_tag(&client->replica.blocks.items[block], text_or_empty(tag));
}

static const Item *item_of(const HamletClient *client, int32_t item) {
    const ItemTable *items = &client->replica.items;
    return item >= 0 && (size_t)item < items->count ? &items->items[item] : NULL;
}

const char *hamlet_item_name(const HamletClient *client, int32_t item) {
    return item_of(client, item) ? item_of(client, item)->name : NULL;
}

int32_t hamlet_item_has_tag(const HamletClient *client, int32_t item, const char *tag) {
    return item_of(client, item) && text_has_word(item_of(client, item)->tags, text_or_empty(tag));
}

int32_t hamlet_item_named(const HamletClient *client, const char *name) {
    return item_named(&client->replica.items, text_or_empty(name));
}

int32_t hamlet_item(const HamletClient *client, int32_t item, HamletItem *about) {
    const Item *found = item_of(client, item);
    *about = found ? (HamletItem){found->stack,
                                  found->uses,
                                  found->tile,
                                  found->block,
                                  found->tool == TOOL_HAMMER,
                                  item_is_applied(found)}
                   : (HamletItem){0};
    return found != NULL;
}

int32_t hamlet_block_item(const HamletClient *client, int32_t block) {
    return hamlet_block_name(client, block) ? client->replica.blocks.items[block].item : ITEM_NONE;
}

int32_t hamlet_dig_ticks(const HamletClient *client, int32_t block, int32_t item, int32_t *yields) {
    *yields = 0;
    if (!hamlet_block_name(client, block) || !item_of(client, item)) {
        return -1;
    }
    const Block *dug = &client->replica.blocks.items[block];
    bool survival = client->belongings.mode == MODE_SURVIVAL;
    int ticks = survival ? dig_duration(dug, item_of(client, item)) : 0;
    *yields = survival && dug->drop && dig_yields(dug, item_of(client, item));
    return ticks == DIG_NEVER ? -1 : ticks;
}
