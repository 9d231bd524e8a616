/* What generated chests hold, from a profile's loot.yaml. */
#pragma once

#include "protocol/voxel/items.h"
#include "server/content/files/document.h"
#include "server/content/profile.h"

typedef struct {
    char table[BLOCK_WORD_MAX + 1];
    ItemId item;
    int32_t chance, counts[2];
    bool is_added; /* to a world that was created without it */
} LootLine;

typedef ARRAY(LootLine) Loot;

static inline LootLine loot_line_of_one(ItemId item) {
    return (LootLine){.item = item, .chance = 100, .counts = {1, 1}};
}

/* Appends those of an item's name, of such a mapping, or of a list of either. */
void loot_lines_read(Node node, const ItemTable *items, Loot *lines);
/* How many it gives this time. */
int loot_line_roll(const LootLine *line, uint64_t *random);

/* The caller frees it, on failure too. */
bool loot_load(const Profile *profile, const ItemTable *items, Loot *loot, Error *error);
/* Adds the mods' tables that it lacks, and the lines with which they extend others. */
bool loot_extend(const Sources *sources, const ItemTable *items, Loot *loot, Error *error);

/* Fills empty slots. It follows from the ore key and the place, so the seed does not give it away.
 */
void loot_roll(const Loot *loot, const Profile *profile, const ItemTable *items, const char *table,
               BlockPos place, Stack *slots, int slot_count);
