#include "server/tools/import_table.h"

#include <fnmatch.h>

#include "server/content/document.h"

/* Read before the others, so that their rows beat its own. */
static const char base_file[] = "import/minecraft.yaml";

static const char *const over_properties[OVER_COUNT] = {
    [OVER_FLOOR] = "over=floor",
    [OVER_LADDER] = "over=ladder",
    [OVER_LOW_GAP] = "over=low_gap",
    [OVER_GAP] = "over=gap",
};

static void read_name_row(Node key, Node value, ImportTable *table) {
    const char *ours = node_text(value);
    ImportRow row = {.gap = strcmp(ours, ".") == 0};
    BlockId unused;
    Error cause;
    if (!foreign_block_parse(node_text(key), &row.pattern)) {
        node_fail(key, "wanted a name such as mod:*_log or mod:slab[type=top], got \"%.80s\"",
                  node_text(key));
    } else if (!row.gap && !(block_name_parse(ours, &row.ours, &cause) &&
                             block_table_find_defined(table->blocks, ours, &unused, &cause))) {
        node_fail(value, "%s", cause.message);
    }
    ARRAY_PUSH(&table->names, row);
}

static void read_state_row(Node key, Node value, ImportTable *table) {
    ImportRow row = {0};
    if (!foreign_properties_parse(node_text(key), &row.pattern.properties) ||
        !block_states_parse(node_text(value), &row.ours)) {
        node_fail(key, "wanted a line such as \"type=top: half=top\"");
    }
    ARRAY_PUSH(&table->states, row);
}

static bool read_file(const Source *source, ImportTable *table, Error *error) {
    Document document;
    Node root = document_open(&document, source);
    node_allow_keys(root, (const char *[]){"stand_in", "states", "blocks", NULL});
    Node stand_in = node_get(root, "stand_in"), states = node_get(root, "states"),
         names = node_get(root, "blocks");
    Error cause;
    if (node_present(stand_in) &&
        !block_table_find_defined(table->blocks, node_text(stand_in), &table->stand_in, &cause)) {
        node_fail(stand_in, "%s", cause.message);
    } else if (node_present(stand_in) && table->stand_in == BLOCK_AIR) {
        node_fail(stand_in, "air would hide the blocks that it stands for");
    }
    for (size_t i = 0; i < node_pair_count(states) && !document.failed; i++) {
        read_state_row(node_key(states, i), node_value(states, i), table);
    }
    for (size_t i = 0; i < node_pair_count(names) && !document.failed; i++) {
        read_name_row(node_key(names, i), node_value(names, i), table);
    }
    return document_close(&document, error);
}

bool import_table_load(const Sources *sources, const BlockTable *blocks, ImportTable *table,
                       Error *error) {
    *table = (ImportTable){blocks};
    const Source *base = sources_find(sources, base_file);
    bool loaded = !base || read_file(base, table, error);
    ARRAY_EACH (i, sources) {
        const Source *source = &sources->items[i];
        if (loaded && source != base && text_starts_with(source->name, "import/")) {
            loaded = read_file(source, table, error);
        }
    }
    return loaded && (table->stand_in != BLOCK_AIR ||
                      FAIL(error, "%s: \"stand_in\" is missing", base ? base->path : base_file));
}

static void free_rows(ImportRows *rows) {
    ARRAY_EACH (i, rows) {
        foreign_block_free(&rows->items[i].pattern);
    }
    ARRAY_FREE(rows);
}

void import_table_free(ImportTable *table) {
    free_rows(&table->names);
    free_rows(&table->states);
}

static bool has_property(const ForeignBlock *block, const char *pattern) {
    ARRAY_EACH (i, &block->properties) {
        if (fnmatch(pattern, block->properties.items[i], 0) == 0) {
            return true;
        }
    }
    return false;
}

static bool has_properties(const ForeignBlock *block, ImportOver over, const TextList *wanted) {
    ARRAY_EACH (i, wanted) {
        const char *pattern = wanted->items[i];
        if (fnmatch(pattern, over_properties[over], 0) != 0 && !has_property(block, pattern)) {
            return false;
        }
    }
    return true;
}

/* Adds all of the states or none: none if one is already settled, or the block cannot have them. */
static void offer_states(const BlockTable *blocks, const BlockName *offer, BlockName *name) {
    BlockName wider = *name;
    for (int i = 0; i < offer->state_count; i++) {
        if (wider.state_count == BLOCK_STATES_MAX) {
            return;
        }
        wider.states[wider.state_count++] = offer->states[i];
    }
    BlockId unused;
    Error cause;
    if (block_table_find_defined(blocks, block_name_text(&wider).text, &unused, &cause)) {
        *name = wider;
    }
}

/* The first to settle a state wins: the row itself, the state rows from the last, then properties
 * that are spelt as ours are. */
static BlockName carry_states(const ImportTable *table, const ForeignBlock *block, ImportOver over,
                              BlockName name) {
    for (size_t i = table->states.count; i-- > 0;) {
        const ImportRow *row = &table->states.items[i];
        if (has_properties(block, over, &row->pattern.properties)) {
            offer_states(table->blocks, &row->ours, &name);
        }
    }
    ARRAY_EACH (i, &block->properties) {
        BlockName same;
        if (block_states_parse(block->properties.items[i], &same)) {
            offer_states(table->blocks, &same, &name);
        }
    }
    return name;
}

static const ImportRow *find_row(const ImportTable *table, const ForeignBlock *block,
                                 ImportOver over) {
    for (size_t i = table->names.count; i-- > 0;) {
        const ImportRow *row = &table->names.items[i];
        if (fnmatch(row->pattern.name, block->name, 0) == 0 &&
            has_properties(block, over, &row->pattern.properties)) {
            return row;
        }
    }
    return NULL;
}

ImportOutcome import_table_find(const ImportTable *table, const ForeignBlock *block,
                                ImportOver over, BlockId *id) {
    *id = table->stand_in;
    const ImportRow *row = find_row(table, block, over);
    if (!row || row->gap) {
        return row ? IMPORT_GAP : IMPORT_UNKNOWN;
    }
    BlockName name = carry_states(table, block, over, row->ours);
    Error unused;
    if (!block_table_find_defined(table->blocks, block_name_text(&name).text, id, &unused)) {
        return IMPORT_UNKNOWN;
    }
    if (*id == BLOCK_AIR && has_property(block, "waterlogged=true")) {
        BlockId water;
        *id = block_table_find_defined(table->blocks, "water", &water, &unused) ? water : *id;
    }
    bool guessed =
        text_starts_with(row->pattern.name, "*:") && !text_starts_with(block->name, "minecraft:");
    return guessed ? IMPORT_UNKNOWN : IMPORT_MATCHED;
}
