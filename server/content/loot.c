#include "server/content/loot.h"

#include <sodium.h>

#include "server/content/blocks.h"
#include "server/content/files/definitions.h"
#include "server/content/files/drafts.h"

enum { LINES_MAX = 1024 };

static void read_counts(Node count, int32_t counts[2]) {
    if (node_is_text(count)) {
        counts[0] = counts[1] = (int32_t)node_integer(count, 1, STACK_MAX);
    } else if (node_present(count)) {
        node_integers(count, 2, 0, STACK_MAX, counts);
    }
    if (counts[0] > counts[1]) {
        node_fail(count, "wanted the least, then the most");
    }
}

/* One pair of a mapping from items to their `chance` and `count`. */
static LootLine loot_line_read(Node table, size_t index, const ItemTable *items, bool missing_too) {
    LootLine line = loot_line_of_one(node_item_id(node_key(table, index), items, missing_too));
    Node definition = node_value(table, index);
    if (node_is_list(definition) || (node_is_text(definition) && *node_text(definition))) {
        read_counts(definition, line.counts);
        return line;
    }
    node_allow_keys(definition, (const char *[]){"chance", "count", NULL});
    line.chance = (int32_t)node_integer_or(definition, "chance", 0, 100, 100);
    read_counts(node_get(definition, "count"), line.counts);
    return line;
}

static void read_entry(Node entry, const ItemTable *items, Loot *lines) {
    if (node_is_text(entry) && *node_text(entry)) {
        ARRAY_PUSH(lines, loot_line_of_one(node_item_id(entry, items, false)));
        return;
    }
    for (size_t i = 0; i < node_pair_count(entry) && !entry.document->failed; i++) {
        ARRAY_PUSH(lines, loot_line_read(entry, i, items, false));
    }
}

void loot_lines_read(Node node, const ItemTable *items, Loot *lines) {
    if (!node_is_list(node)) {
        read_entry(node, items, lines);
        return;
    }
    for (size_t i = 0; i < node_item_count(node) && !node.document->failed; i++) {
        read_entry(node_item(node, i), items, lines);
    }
}

int loot_line_roll(const LootLine *line, uint64_t *random) {
    if (next_random(random) % 100 >= (uint64_t)line->chance) {
        return 0;
    }
    return line->counts[0] +
           (int)(next_random(random) % (uint64_t)(line->counts[1] - line->counts[0] + 1));
}

static void add_line(Loot *loot, LootLine line, const char *name, Node table) {
    text_print(line.table, sizeof line.table, "%s", name);
    ARRAY_PUSH(loot, line);
    if (loot->count > LINES_MAX) {
        node_fail(table, "there are more than %d lines", LINES_MAX);
    }
}

bool loot_load(const Profile *profile, const ItemTable *items, Loot *loot, Error *error) {
    const Source *source = sources_find(&profile->files, "loot.yaml");
    if (!source) {
        return FAIL(error, "the content has no loot.yaml");
    }
    Document document;
    Node root = document_open(&document, source);
    for (size_t i = 0; i < node_pair_count(root) && !document.failed; i++) {
        const char *name = node_word(node_key(root, i));
        Node table = node_get(root, name);
        for (size_t at = 0; at < node_pair_count(table) && !document.failed; at++) {
            add_line(loot, loot_line_read(table, at, items, true), name, table);
        }
    }
    return document_close(&document, error);
}

/* With ITEM_NONE, any line of that table. */
static bool has_line(const Loot *loot, const char *table, ItemId item) {
    ARRAY_EACH (i, loot) {
        const LootLine *line = &loot->items[i];
        if (strcmp(line->table, table) == 0 && (item == ITEM_NONE || line->item == item)) {
            return true;
        }
    }
    return false;
}

static void extend_table(const Definition *table, const ItemTable *items, Loot *loot) {
    bool is_new = !table->is_default && !has_line(loot, table->name, ITEM_NONE);
    for (size_t i = 0; i < node_pair_count(table->value) && !table->key.document->failed; i++) {
        if (!is_new && !node_key(table->value, i).origin) {
            continue;
        }
        LootLine line = loot_line_read(table->value, i, items, false);
        line.is_added = true;
        if (!has_line(loot, table->name, line.item)) {
            add_line(loot, line, table->name, table->value);
        }
    }
}

bool loot_extend(const Sources *sources, const ItemTable *items, Loot *loot, Error *error) {
    Definitions definitions;
    bool extended = definitions_open(&definitions, sources, READER_GENERATOR, error);
    if (extended) {
        EACH_DEFINITION(it, &definitions, DEFINITION_LOOT_TABLE) {
            extend_table(it, items, loot);
        }
        extended = definitions_check(&definitions, error);
    }
    definitions_free(&definitions);
    return extended;
}

static uint64_t seed_of(const Profile *profile, const char *purpose, BlockPos place) {
    char text[96];
    uint8_t hash[crypto_shorthash_BYTES];
    text_print(text, sizeof text, "%s %d %d %d", purpose, place.x, place.y, place.z);
    (void)crypto_shorthash(hash, (const uint8_t *)text, strlen(text),
                           profile->ore_key); /* cannot fail */
    return read_number(&(Reader){{hash, sizeof hash}}, sizeof hash);
}

void loot_roll(const Loot *loot, const Profile *profile, const ItemTable *items, const char *table,
               BlockPos place, Stack *slots, int slot_count) {
    uint64_t random = seed_of(profile, "loot", place);
    int filled = 0;
    for (const LootLine *line = loot->items;
         line < loot->items + loot->count && filled < slot_count; line++) {
        if (strcmp(line->table, table) != 0) {
            continue;
        }
        /* These come last, and each has its own dice, so that no mod changes another's luck. */
        if (line->is_added) {
            char purpose[BLOCK_WORD_MAX + 8];
            text_print(purpose, sizeof purpose, "loot %s", items->items[line->item].name);
            random = seed_of(profile, purpose, place);
        }
        int left = loot_line_roll(line, &random);
        int slot = left ? (int)(next_random(&random) % (uint64_t)slot_count) : 0;
        for (; left > 0 && filled < slot_count; filled++) {
            while (slots[slot].count) {
                slot = (slot + 1) % slot_count;
            }
            slots[slot] =
                (Stack){line->item, (uint16_t)MIN_OF(left, items->items[line->item].stack)};
            left -= slots[slot].count;
        }
    }
}
