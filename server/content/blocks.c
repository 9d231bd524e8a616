#include "server/content/blocks.h"

#include "server/content/block_definition.h"

static bool has_name(const TextList *texts, const char *name) {
    ARRAY_EACH (i, texts) {
        if (block_is_named(&(Block){.text = texts->items[i]}, name)) {
            return true;
        }
    }
    return false;
}

/* An entry in items/ adds to the block of its name. But if the world has had the host's item
 * without such a block, the block is a newcomer, and would make that item something else. */
static bool would_take_item(const Definitions *definitions, const KnownNames *known,
                            const Definition *block) {
    return block->is_default && definitions_hosts(definitions, DEFINITION_ITEM, block->name) &&
           has_name(&known->items, block->name) && !has_name(&known->blocks, block->name);
}

static void read_blocks(const Definitions *definitions, const KnownNames *known,
                        BlockTable *defined, Tiles *tiles) {
    EACH_DEFINITION(it, definitions, DEFINITION_BLOCK) {
        if (would_take_item(definitions, known, it)) {
            node_fail(it->key, "%s is an item of yours in this world", it->name);
            (void)definition_gives_way(it);
            continue;
        }
        if (strcmp(it->name, "air") == 0) {
            node_fail(it->key, "air is built in, and cannot be defined");
        }
        block_definition_read(it->name, it->value, defined, tiles);
        if (defined->count > BLOCK_IDS_MAX) {
            node_fail(it->key, "there are more than %d blocks, counting states", BLOCK_IDS_MAX);
        }
    }
}

static Block placeholder(const char *text) {
    return (Block){.text = text_copy(text),
                   .tags = text_copy(""),
                   .shape = SHAPE_CUBE,
                   .hides = true,
                   .collides = true,
                   .missing = true,
                   .dig_ticks = DIG_TICKS_DEFAULT,
                   .drops = true,
                   .box_count = 1,
                   .boxes = {{{0, 0, 0}, {16, 16, 16}}}};
}

/* Moves the block out of `defined`, where it leaves an entry without text. */
static Block take(BlockTable *defined, size_t index) {
    Block block = defined->items[index];
    defined->items[index] = (Block){0};
    return block;
}

/* Starts at `hint`, since the order seldom changes between runs. */
static Block take_by_text(BlockTable *defined, const char *text, size_t hint) {
    ARRAY_EACH (step, defined) {
        size_t at = (hint + step) % defined->count;
        if (defined->items[at].text && strcmp(defined->items[at].text, text) == 0) {
            return take(defined, at);
        }
    }
    return placeholder(text);
}

static bool assign_ids(BlockTable *defined, const TextList *known, BlockTable *table,
                       Error *error) {
    ARRAY_EACH (id, known) {
        ARRAY_PUSH(table, take_by_text(defined, known->items[id], id));
    }
    ARRAY_EACH (i, defined) {
        if (defined->items[i].text) {
            ARRAY_PUSH(table, take(defined, i));
        }
    }
    if (table->count > BLOCK_IDS_MAX) {
        return FAIL(error, "with those that the world has had, there are more than %d blocks",
                    BLOCK_IDS_MAX);
    }
    block_table_finish(table);
    return true;
}

bool blocks_load(const Definitions *definitions, const KnownNames *known, BlockTable *table,
                 Tiles *tiles, Error *error) {
    BlockTable defined = {0};
    ARRAY_PUSH(&defined,
               (Block){.text = text_copy("air"), .tags = text_copy(""), .replaceable = true});
    read_blocks(definitions, known, &defined, tiles);
    bool loaded =
        definitions_check(definitions, error) && assign_ids(&defined, &known->blocks, table, error);
    block_table_free(&defined);
    return loaded;
}
