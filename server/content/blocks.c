#include "server/content/blocks.h"

#include "server/content/block_definition.h"

static bool read_file(const Source *source, BlockTable *defined, Tiles *tiles, Error *error) {
    Document document;
    Node root = document_open(&document, source);
    for (size_t i = 0; i < node_pair_count(root) && !document.failed; i++) {
        Node key = node_key(root, i);
        const char *name = node_word(key);
        ARRAY_EACH (id, defined) {
            if (block_is_named(&defined->items[id], name)) {
                node_fail(key, "%s is defined twice; to change a block, replace its whole file",
                          name);
            }
        }
        block_definition_read(name, node_value(root, i), defined, tiles);
        if (defined->count > BLOCK_IDS_MAX) {
            node_fail(key, "there are more than %d blocks, counting states", BLOCK_IDS_MAX);
        }
    }
    return document_close(&document, error);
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

bool blocks_load(const Sources *sources, const TextList *known, BlockTable *table, Tiles *tiles,
                 Error *error) {
    BlockTable defined = {0};
    ARRAY_PUSH(&defined,
               (Block){.text = text_copy("air"), .tags = text_copy(""), .replaceable = true});
    bool loaded = true;
    ARRAY_EACH (i, sources) {
        if (loaded && text_starts_with(sources->items[i].name, "blocks/")) {
            loaded = read_file(&sources->items[i], &defined, tiles, error);
        }
    }
    loaded = loaded && assign_ids(&defined, known, table, error);
    block_table_free(&defined);
    return loaded;
}
