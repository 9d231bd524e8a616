#include "server/content/blocks.h"

#include "server/content/files/fields.h"
#include "server/content/files/renames.h"

enum { DEFAULT_STACK = 64, FOOD_MOST = 20, ARMOUR_MOST = 20 };

typedef struct {
    BlockTable *blocks;
    Tiles *tiles;
    ItemTable *items;
    const Definition **claims; /* by block id: the item that says it is dropped by it */
    Renames renames;
} Loading;

static Item placeholder(const char *name) {
    return (Item){text_copy(name), text_copy(""), DEFAULT_STACK, .missing = true};
}

static ItemId find_or_add(ItemTable *items, const char *name) {
    ItemId id = item_named(items, name);
    if (id == ITEM_NONE) {
        id = (ItemId)items->count;
        ARRAY_PUSH(items, placeholder(name));
    }
    return id;
}

static void add_block_items(BlockTable *blocks, ItemTable *items) {
    ARRAY_EACH (id, blocks) {
        const Block *block = &blocks->items[id];
        ItemId found = block->placeable ? find_or_add(items, block_name_of(block).name) : ITEM_NONE;
        Item *item = &items->items[found];
        if (block->placeable && item->missing) {
            free(item->tags);
            *item = (Item){item->name, text_copy(block->tags), DEFAULT_STACK,
                           .tile = block->tiles[FACE_NORTH], .block = (BlockId)id};
        }
    }
    ARRAY_EACH (id, blocks) {
        Block *block = &blocks->items[id];
        block->item = item_named(items, block_name_of(block).name);
        block->drop = block->drops ? block->item : ITEM_NONE;
    }
}

/* A host's claim beats a default's. */
static void claim_drop(Node name, BlockId block, const Definition *item, Loading *loading) {
    const Definition *rival = loading->claims[block];
    if (rival && rival != item && rival->is_default == item->is_default) {
        char *where = node_where(rival->key);
        node_fail(name, "%s would drop both %s and %s, which is at %s: a block drops one item",
                  node_text(name), item->name, rival->name, where);
        free(where);
    } else if (!rival || rival->is_default) {
        loading->claims[block] = item;
    }
}

static void read_droppers(const Definition *item, Loading *loading) {
    Node list = node_get(item->value, "dropped_by");
    for (size_t i = 0; i < node_item_count(list) && !list.document->failed; i++) {
        Node node = node_item(list, i);
        const char *name = node_word(node);
        bool found = false;
        ARRAY_EACH (id, loading->blocks) {
            const Block *block = &loading->blocks->items[id];
            if (block_is_named(block, name)) {
                claim_drop(node, block->successor ? block->successor : (BlockId)id, item, loading);
                found = true;
            }
        }
        if (!found) {
            node_fail(node, "there is no block named \"%s\"", name);
        }
        (void)node_gives_way(node, "a drop of %s", item->name);
    }
}

static void read_tool(Node definition, Item *item) {
    Node tool = node_get(definition, "tool");
    Node allowed = node_get(definition, "allowed"), denied = node_get(definition, "denied");
    item->tool = node_present(tool) ? (Tool)node_choice(tool, tool_names) : TOOL_NONE;
    item->tier = (uint8_t)node_integer_or(definition, "tier", 0, UINT8_MAX, 0);
    item->speed = (uint8_t)node_integer_or(definition, "speed", 1, UINT8_MAX, 1);
    item->uses = (uint16_t)node_integer_or(definition, "uses", 1, UINT16_MAX, 0);
    int most = item->uses ? 1 : STACK_MAX;
    item->stack =
        (uint16_t)node_integer_or(definition, "stack", 1, most, MIN_OF(most, DEFAULT_STACK));
    item->allowed = node_present(allowed) ? node_words(allowed, SIZE_MAX) : NULL;
    item->denied = node_present(denied) ? node_words(denied, SIZE_MAX) : NULL;
    if ((item->allowed || item->denied) && item->tool != TOOL_HAMMER) {
        node_fail(item->allowed ? allowed : denied, "only a hammer has such a list");
    }
}

/* Clients know food and armour by their tags alone. */
static void read_survival_keys(Node definition, Item *item) {
    item->damage = (uint8_t)node_integer_or(definition, "damage", 0, UINT8_MAX, 0);
    item->food = (uint8_t)node_integer_or(definition, "food", 0, FOOD_MOST, 0);
    item->armour = (uint8_t)node_integer_or(definition, "armour", 0, ARMOUR_MOST, 0);
    if (item->food && !text_has_word(item->tags, "food")) {
        char *tags = text_format("%s%sfood", item->tags, item->tags[0] ? " " : "");
        free(item->tags);
        item->tags = tags;
        if (strlen(tags) > BLOCK_TAGS_MAX) {
            node_fail(node_get(definition, "food"), "the tags leave no room for the tag food");
        }
    }
    int places = text_has_word(item->tags, "helmets") + text_has_word(item->tags, "chestplates") +
                 text_has_word(item->tags, "leggings") + text_has_word(item->tags, "boots");
    if (item->armour && places != 1) {
        node_fail(node_get(definition, "armour"),
                  "armour needs one of the tags helmets, chestplates, leggings and boots");
    }
}

static BlockId node_placeable_block(Node node, const BlockTable *blocks) {
    BlockId block = node_block(node, blocks);
    if (!blocks->items[block].placeable) {
        node_fail(node, "players cannot place %s", blocks->items[block].text);
    }
    return block;
}

static void read_item(const Definition *it, Loading *loading) {
    static const char *const keys[] = {
        "tile",   "tags", "stack",  "dropped_by", "tool",   "tier", "speed",  "uses", "allowed",
        "denied", "was",  "places", "emptied",    "damage", "food", "armour", "name", NULL};
    Node key = it->key, definition = it->value;
    const char *name = it->name;
    node_allow_keys(definition, keys);
    ItemId id = find_or_add(loading->items, name);
    Item *item = &loading->items->items[id];
    Node tile = node_get(definition, "tile"), tags = node_get(definition, "tags");
    if (item->missing || node_present(tile)) {
        item->tile = tile_named_or_own(tile, key, name, loading->tiles);
    }
    if (node_present(tags)) {
        free(item->tags);
        item->tags = node_words(tags, BLOCK_TAGS_MAX);
    }
    item->missing = false;
    read_tool(definition, item);
    read_survival_keys(definition, item);
}

static void read_items(const Definitions *definitions, Loading *loading) {
    EACH_DEFINITION(it, definitions, DEFINITION_ITEM) {
        if (renames_displace(&loading->renames, it)) {
            continue;
        }
        const Definition *block = definitions_default(definitions, DEFINITION_BLOCK, it->name);
        bool hosts_block = definitions_hosts(definitions, DEFINITION_BLOCK, it->name) != NULL;
        /* A default's entry adds to the default block, or to what replaces it, and goes with it. */
        if (it->is_default && block && !block->in_force && !hosts_block) {
            continue;
        }
        ItemId own = item_named(loading->items, it->name);
        if (it->is_default && !block && hosts_block && own && !loading->items->items[own].missing) {
            node_fail(it->key, "%s is a block of yours", it->name);
            (void)definition_gives_way(it);
        } else {
            read_item(it, loading);
        }
        read_droppers(it, loading);
        if (loading->items->count > ITEM_IDS_MAX) {
            node_fail(it->key, "there are more than %d items", ITEM_IDS_MAX);
        }
    }
}

/* These may name any item, so they are read last. */
static void read_placing(const Definition *it, BlockTable *blocks, ItemTable *items) {
    Node places = node_get(it->value, "places"), emptied = node_get(it->value, "emptied");
    ItemId id = item_named(items, it->name);
    if (items->items[id].missing || (!node_present(places) && !node_present(emptied))) {
        return;
    }
    BlockId block = node_placeable_block(node_require(it->value, "places"), blocks);
    ItemId left = node_present(emptied) ? node_item_id(emptied, items, false) : ITEM_NONE;
    if (node_gives_way(it->value, "what %s places", it->name) || it->value.document->failed) {
        return;
    }
    items->items[id].block = block;
    items->items[id].places_exactly = true;
    items->items[id].emptied = left;
    if (!left && !block_is_named(&blocks->items[block], it->name)) {
        blocks->items[block].item = id;
    }
}

/* As its own item would be of no use on a floor. */
static void drop_floor_forms(BlockTable *blocks) {
    ARRAY_EACH (floor, blocks) {
        const Block *form = &blocks->items[floor];
        for (size_t id = 0; id < blocks->count && form->wall_form != floor; id++) {
            Block *block = &blocks->items[id];
            block->drop =
                block->family == form->wall_form && block->drop ? form->drop : block->drop;
        }
    }
}

/* A block's item is renamed with it. */
static Renames read_renames(const Definitions *definitions) {
    Renames renames = renames_read(definitions, DEFINITION_ITEM),
            of_blocks = renames_read(definitions, DEFINITION_BLOCK);
    ARRAY_EACH (i, &of_blocks) {
        ARRAY_PUSH(&renames, of_blocks.items[i]);
    }
    ARRAY_FREE(&of_blocks);
    return renames;
}

static void find_successors(const Renames *renames, ItemTable *items) {
    ARRAY_EACH (id, items) {
        Item *item = &items->items[id];
        const Definition *renamed = item->missing ? renames_find(renames, item->name) : NULL;
        ItemId now = renamed ? item_named(items, renamed->name) : ITEM_NONE;
        item->successor = items->items[now].missing ? ITEM_NONE : now;
    }
}

bool items_load(const Definitions *definitions, const TextList *known, BlockTable *blocks,
                Tiles *tiles, ItemTable *items, Error *error) {
    ARRAY_PUSH(items, (Item){text_copy(""), text_copy("")});
    for (size_t id = 1; id < known->count; id++) {
        ARRAY_PUSH(items, placeholder(known->items[id]));
    }
    add_block_items(blocks, items);
    if (items->count > ITEM_IDS_MAX) {
        return FAIL(error, "there are more than %d items", ITEM_IDS_MAX);
    }
    Loading loading = {blocks, tiles, items, memory_zeroed(blocks->count, sizeof(Definition *))};
    loading.renames = read_renames(definitions);
    if (definitions_check(definitions, error)) {
        read_items(definitions, &loading);
        find_successors(&loading.renames, items);
        EACH_DEFINITION(it, definitions, DEFINITION_ITEM) {
            read_placing(it, blocks, items);
        }
    }
    drop_floor_forms(blocks);
    ARRAY_EACH (id, blocks) {
        if (loading.claims[id]) {
            blocks->items[id].drop = item_named(items, loading.claims[id]->name);
        }
    }
    free(loading.claims);
    ARRAY_FREE(&loading.renames);
    return definitions_check(definitions, error);
}
