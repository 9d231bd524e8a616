#include "server/content/loot.h"

#include <sodium.h>

#include "server/content/blocks.h"

enum { LINES_MAX = 1024 };

LootLine loot_line_read(Node table, size_t index, const ItemTable *items, bool missing_too) {
    Node definition = node_value(table, index), count = node_get(definition, "count");
    node_allow_keys(definition, (const char *[]){"chance", "count", NULL});
    LootLine line = {.item = node_item_id(node_key(table, index), items, missing_too),
                     .counts = {1, 1}};
    line.chance = (int32_t)node_integer_or(definition, "chance", 0, 100, 100);
    if (node_present(count)) {
        node_integers(count, 2, 1, STACK_MAX, line.counts);
    }
    if (line.counts[0] > line.counts[1]) {
        node_fail(count, "wanted the least, then the most");
    }
    return line;
}

int loot_line_roll(const LootLine *line, uint64_t *random) {
    if (next_random(random) % 100 >= (uint64_t)line->chance) {
        return 0;
    }
    return line->counts[0] +
           (int)(next_random(random) % (uint64_t)(line->counts[1] - line->counts[0] + 1));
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
            LootLine line = loot_line_read(table, at, items, true);
            text_print(line.table, sizeof line.table, "%s", name);
            ARRAY_PUSH(loot, line);
            if (loot->count > LINES_MAX) {
                node_fail(table, "there are more than %d lines", LINES_MAX);
            }
        }
    }
    return document_close(&document, error);
}

void loot_roll(const Loot *loot, const Profile *profile, const ItemTable *items, const char *table,
               BlockPos place, Stack *slots, int slot_count) {
    char text[64];
    uint8_t hash[crypto_shorthash_BYTES];
    text_print(text, sizeof text, "loot %d %d %d", place.x, place.y, place.z);
    (void)crypto_shorthash(hash, (const uint8_t *)text, strlen(text),
                           profile->ore_key); /* cannot fail */
    uint64_t random = read_number(&(Reader){{hash, sizeof hash}}, sizeof hash);
    int filled = 0;
    for (const LootLine *line = loot->items;
         line < loot->items + loot->count && filled < slot_count; line++) {
        int left = strcmp(line->table, table) == 0 ? loot_line_roll(line, &random) : 0;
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
