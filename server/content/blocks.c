#include "server/content/blocks.h"

#include "server/content/files/renames.h"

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
                        const Renames *renames, BlockTable *defined, Tiles *tiles) {
    EACH_DEFINITION(it, definitions, DEFINITION_BLOCK) {
        if (renames_displace(renames, it)) {
            continue;
        }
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

/* Starts at `hint`, since the order seldom changes between runs. -1 if there is none. */
static int index_by_text(const BlockTable *defined, const char *text, size_t hint) {
    ARRAY_EACH (step, defined) {
        size_t at = (hint + step) % defined->count;
        if (strcmp(defined->items[at].text, text) == 0) {
            return (int)at;
        }
    }
    return -1;
}

/* Higher for each state that is kept, and lower for each that is gained. */
static int likeness(const BlockName *old, const Block *block) {
    BlockName name = block_name_of(block);
    int score = 0;
    for (const BlockState *state = name.states; state < name.states + name.state_count; state++) {
        const char *value = block_name_state(old, state->key);
        score += value ? strcmp(value, state->value) == 0 : -1;
    }
    return score;
}

/* The first of the most alike, so that any other state has its default. -1 if there is none. */
static int index_of_nearest(const BlockTable *defined, const char *name, const BlockName *old) {
    int nearest = -1, best = 0;
    ARRAY_EACH (i, defined) {
        if (block_is_named(&defined->items[i], name)) {
            int score = likeness(old, &defined->items[i]);
            if (nearest < 0 || score > best) {
                nearest = (int)i;
                best = score;
            }
        }
    }
    return nearest;
}

static int index_of_successor(const BlockTable *defined, const Renames *renames,
                              const Block *missing) {
    BlockName old = block_name_of(missing);
    const Definition *renamed = renames_find(renames, old.name);
    int namesake = index_of_nearest(defined, old.name, &old);
    return namesake < 0 && renamed ? index_of_nearest(defined, renamed->name, &old) : namesake;
}

/* Moves the blocks out of `defined`. */
static bool assign_ids(BlockTable *defined, const TextList *known, const Renames *renames,
                       BlockTable *table, Error *error) {
    size_t *ids = memory_zeroed(defined->count, sizeof *ids); /* plus 1 */
    ARRAY_EACH (id, known) {
        int index = index_by_text(defined, known->items[id], id);
        bool is_defined = index >= 0 && !ids[index];
        ARRAY_PUSH(table, is_defined ? defined->items[index] : placeholder(known->items[id]));
        if (is_defined) {
            ids[index] = table->count;
        }
    }
    ARRAY_EACH (i, defined) {
        if (!ids[i]) {
            ARRAY_PUSH(table, defined->items[i]);
            ids[i] = table->count;
        }
    }
    ARRAY_EACH (id, known) {
        Block *block = &table->items[id];
        int index = block->missing ? index_of_successor(defined, renames, block) : -1;
        block->successor = index < 0 ? BLOCK_AIR : (BlockId)(ids[index] - 1);
    }
    free(ids);
    ARRAY_FREE(defined);
    if (table->count > BLOCK_IDS_MAX) {
        return FAIL(error, "with those that the world has had, there are more than %d blocks",
                    BLOCK_IDS_MAX);
    }
    block_table_finish(table);
    return true;
}

/* Of a block's text; NULL if it has no such state. */
static BlockState *loot_state(const char *text, BlockName *name) {
    bool may_have = strstr(text, "loot=") && block_name_parse(text, name, &(Error){""});
    for (int i = 0; may_have && i < name->state_count; i++) {
        if (strcmp(name->states[i].key, "loot") == 0) {
            return &name->states[i];
        }
    }
    return NULL;
}

/* The new blocks are like those of the first table that their definition lists. */
static void add_loot_value(BlockTable *defined, size_t own_count, const char *table) {
    for (size_t id = 0; id < own_count && strcmp(table, "none") != 0; id++) {
        BlockName name;
        BlockState *state = loot_state(defined->items[id].text, &name);
        if (!state) {
            continue;
        }
        text_print(state->value, sizeof state->value, "%s", table);
        if (index_by_text(defined, block_name_text(&name).text, own_count) < 0) {
            Block block = defined->items[id];
            block.text = text_copy(block_name_text(&name).text);
            block.tags = text_copy(block.tags);
            ARRAY_PUSH(defined, block);
        }
    }
}

/* A world keeps its own loot tables, so its chests stay stocked when their mod has gone. */
static void add_loot_values(BlockTable *defined, char *const *tables, const TextList *known) {
    size_t own_count = defined->count;
    for (; *tables; tables++) {
        add_loot_value(defined, own_count, *tables);
    }
    ARRAY_EACH (i, known) {
        BlockName name;
        const BlockState *state = loot_state(known->items[i], &name);
        if (state && index_by_text(defined, known->items[i], i) < 0) {
            add_loot_value(defined, own_count, state->value);
        }
    }
}

bool blocks_load(const Definitions *definitions, const KnownNames *known, char *const *loot_tables,
                 BlockTable *table, Tiles *tiles, Error *error) {
    BlockTable defined = {0};
    ARRAY_PUSH(&defined,
               (Block){.text = text_copy("air"), .tags = text_copy(""), .replaceable = true});
    Renames renames = renames_read(definitions, DEFINITION_BLOCK);
    if (definitions_check(definitions, error)) {
        read_blocks(definitions, known, &renames, &defined, tiles);
        add_loot_values(&defined, loot_tables, &known->blocks);
    }
    bool loaded = definitions_check(definitions, error) &&
                  assign_ids(&defined, &known->blocks, &renames, table, error);
    ARRAY_FREE(&renames);
    block_table_free(&defined);
    return loaded;
}
