#include "server/tools/import/import_table.h"

#include <fnmatch.h>

#include "server/content/files/definitions.h"

static const char *const over_properties[OVER_COUNT] = {
    [OVER_FLOOR] = "over=floor",
    [OVER_LADDER] = "over=ladder",
    [OVER_LOW_GAP] = "over=low_gap",
    [OVER_GAP] = "over=gap",
};

static ImportRow read_name_row(Node key, Node value, const ImportTable *table) {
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
    return row;
}

static ImportRow read_state_row(Node key, Node value) {
    ImportRow row = {0};
    if (!foreign_properties_parse(node_text(key), &row.pattern.properties) ||
        !block_states_parse(node_text(value), &row.ours)) {
        node_fail(key, "wanted a line such as \"type=top: half=top\"");
    }
    return row;
}

static void read_rows(const Definitions *definitions, DefinitionKind kind, bool defaults,
                      ImportTable *table) {
    bool of_names = kind == DEFINITION_IMPORT_BLOCK;
    EACH_DEFINITION(it, definitions, kind) {
        if (it->is_default != defaults) {
            continue;
        }
        ImportRow row = of_names ? read_name_row(it->key, it->value, table)
                                 : read_state_row(it->key, it->value);
        if (definition_gives_way(it)) {
            foreign_block_free(&row.pattern);
        } else {
            ARRAY_PUSH(of_names ? &table->names : &table->states, row);
        }
    }
}

static BlockId read_block(Node node, const BlockTable *blocks) {
    BlockId id = BLOCK_AIR;
    Error cause;
    if (!block_table_find_defined(blocks, node_text(node), &id, &cause)) {
        node_fail(node, "%s", cause.message);
    }
    return id;
}

static void read_substitutes(Node mapping, ImportTable *table) {
    for (size_t i = 0; i < node_pair_count(mapping) && !mapping.document->failed; i++) {
        BlockId loose = read_block(node_key(mapping, i), table->blocks);
        BlockId substitute = read_block(node_value(mapping, i), table->blocks);
        if (!node_gives_way(mapping, "a row of \"unsupported\"")) {
            table->substitutes[table->blocks->items[loose].family] = substitute;
        }
    }
}

static void read_key(const Definition *it, ImportTable *table) {
    Error cause;
    if (strcmp(it->name, "unsupported") == 0) {
        read_substitutes(it->value, table);
    } else if (strcmp(it->name, "stand_in") != 0) {
        node_fail(it->key,
                  "unknown key: wanted stand_in, unsupported, states or blocks, got \"%.80s\"",
                  it->name);
    } else if (!block_table_find_defined(table->blocks, node_text(it->value), &table->stand_in,
                                         &cause)) {
        node_fail(it->value, "%s", cause.message);
    } else if (table->stand_in == BLOCK_AIR) {
        node_fail(it->value, "air would hide the blocks that it stands for");
    }
}

bool import_table_load(const Sources *sources, const Content *content, ImportTable *table,
                       Error *error) {
    *table = (ImportTable){&content->blocks, &content->rules,
                           memory_zeroed(content->blocks.count, sizeof(BlockId))};
    Definitions definitions;
    bool loaded = definitions_open(&definitions, sources, READER_IMPORT, error);
    if (loaded) {
        /* The last row that fits wins, so the host's come last. */
        for (int defaults = 1; defaults >= 0; defaults--) {
            read_rows(&definitions, DEFINITION_IMPORT_STATE, defaults, table);
            read_rows(&definitions, DEFINITION_IMPORT_BLOCK, defaults, table);
        }
        EACH_DEFINITION(it, &definitions, DEFINITION_IMPORT_KEY) {
            read_key(it, table);
        }
        loaded = definitions_check(&definitions, error) &&
                 (table->stand_in != BLOCK_AIR ||
                  FAIL(error, "no file in import/ gives a \"stand_in\""));
    }
    definitions_free(&definitions);
    return loaded;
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
    free(table->substitutes);
}

static bool fits(const char *pattern, const char *text) {
    return fnmatch(pattern, text, FNM_EXTMATCH) == 0;
}

static bool has_property(const ForeignBlock *block, const char *pattern) {
    ARRAY_EACH (i, &block->properties) {
        if (fits(pattern, block->properties.items[i])) {
            return true;
        }
    }
    return false;
}

static bool has_properties(const ForeignBlock *block, ImportOver over, const TextList *wanted) {
    ARRAY_EACH (i, wanted) {
        const char *pattern = wanted->items[i];
        if (!fits(pattern, over_properties[over]) && !has_property(block, pattern)) {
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
        if (fits(row->pattern.name, block->name) &&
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
    return guessed ? IMPORT_GUESSED : IMPORT_MATCHED;
}

BlockId import_table_substitute(const ImportTable *table, BlockId loose) {
    const Block *block = &table->blocks->items[loose];
    BlockId substitute = table->substitutes[block->family], turned;
    return block->facing < FACE_COUNT && block_with_state(table->blocks, substitute, "facing",
                                                          face_names[block->facing], &turned)
               ? turned
               : substitute;
}
