#include "server/content/items.h"

#include "server/content/block_definition.h"

enum { DEFAULT_STACK = 64 };

typedef struct {
    BlockTable *blocks;
    Tiles *tiles;
    ItemTable *items;
    TextList described;
} Loading;

ItemId node_item_id(Node node, const ItemTable *items, bool missing_too) {
    const char *name = node_word(node);
    ItemId id = item_named(items, name);
    if (id == ITEM_NONE || (items->items[id].missing && !missing_too)) {
        node_fail(node, "there is no item named \"%s\"", name);
    }
    return id;
}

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

static void read_droppers(Node list, ItemId id, BlockTable *blocks) {
    for (size_t i = 0; i < node_item_count(list) && !list.document->failed; i++) {
        const char *name = node_word(node_item(list, i));
        bool found = false;
        for (Block *block = blocks->items; block < blocks->items + blocks->count; block++) {
            if (block_is_named(block, name)) {
                block->drop = id;
                found = true;
            }
        }
        if (!found) {
            node_fail(node_item(list, i), "there is no block named \"%s\"", name);
        }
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

static void read_item(Node key, Node definition, Loading *loading) {
    static const char *const keys[] = {"tile",  "tags", "stack",   "dropped_by", "tool", "tier",
                                       "speed", "uses", "allowed", "denied",     NULL};
    node_allow_keys(definition, keys);
    const char *name = node_word(key);
    ARRAY_EACH (i, &loading->described) {
        if (strcmp(loading->described.items[i], name) == 0) {
            node_fail(key, "%s is defined twice; to change an item, replace its whole file", name);
            return;
        }
    }
    ARRAY_PUSH(&loading->described, text_copy(name));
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
    read_droppers(node_get(definition, "dropped_by"), id, loading->blocks);
}

static bool read_file(const Source *source, Loading *loading, Error *error) {
    Document document;
    Node root = document_open(&document, source);
    for (size_t i = 0; i < node_pair_count(root) && !document.failed; i++) {
        read_item(node_key(root, i), node_value(root, i), loading);
        if (loading->items->count > ITEM_IDS_MAX) {
            node_fail(node_key(root, i), "there are more than %d items", ITEM_IDS_MAX);
        }
    }
    return document_close(&document, error);
}

bool items_load(const Sources *sources, const TextList *known, BlockTable *blocks, Tiles *tiles,
                ItemTable *items, Error *error) {
    ARRAY_PUSH(items, (Item){text_copy(""), text_copy("")});
    for (size_t id = 1; id < known->count; id++) {
        ARRAY_PUSH(items, placeholder(known->items[id]));
    }
    add_block_items(blocks, items);
    Loading loading = {blocks, tiles, items};
    bool loaded =
        items->count <= ITEM_IDS_MAX || FAIL(error, "there are more than %d items", ITEM_IDS_MAX);
    ARRAY_EACH (i, sources) {
        if (loaded && text_starts_with(sources->items[i].name, "items/")) {
            loaded = read_file(&sources->items[i], &loading, error);
        }
    }
    text_list_free(&loading.described);
    return loaded;
}
