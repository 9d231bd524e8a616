/* What each item id means, and stacks of items. A finished table is never changed. */
#pragma once

#include "base/text.h"
#include "protocol/voxel/block_table.h"

enum { ITEM_NONE = 0, ITEM_IDS_MAX = 16384, STACK_MAX = 999, STACK_BYTES = 6 };
enum { INVENTORY_SLOTS = 36, HOTBAR_SLOTS = 9, STATION_SLOTS_MAX = 54 };

/* The slots of whatever has recipes. Containers have plain slots instead. */
enum { INPUT_SLOTS = 3, FUEL_SLOT = 3, FIRST_OUTPUT_SLOT = 4, OUTPUT_SLOTS = 3, WORKING_SLOTS = 7 };

typedef struct {
    char *name;
    char *tags;     /* separated by spaces */
    uint16_t stack; /* the most that a slot holds */
    uint16_t uses;  /* before it wears out; 0 if it never does */
    uint16_t tile;
    BlockId block; /* that it places, in its default states; air if none */
    Tool tool;
    uint8_t tier, speed;
    bool missing; /* stored in the world, but no longer defined */
    /* The rest is not sent to clients. */
    char *allowed, *denied; /* a hammer's machines, separated by spaces; NULL without such a list */
    bool places_exactly;    /* in survival, whatever states are asked for */
    ItemId emptied;         /* what is left once it has placed its block; mostly ITEM_NONE */
    ItemId successor;       /* of a missing item that was renamed; else ITEM_NONE */
    uint8_t damage;         /* of a blow, or of a bow's arrow; 0 is as a bare hand */
    uint8_t food;           /* that eating one restores, of 20 */
    uint8_t armour;         /* while it is worn, each point stops 4% of a blow */
} Item;

typedef ARRAY(Item) ItemTable;

/* All zero when it is empty. */
typedef struct {
    ItemId item;
    uint16_t count, wear;
} Stack;

/* In any letter case, missing ones included. ITEM_NONE if there is none. */
ItemId item_named(const ItemTable *items, const char *name);
void item_table_free(ItemTable *items);

static inline bool item_is_empty_bucket(const Item *item) {
    return item->tool == TOOL_BUCKET && item->block == BLOCK_AIR;
}

/* The tag of a block or an item to which a mod gives a use. */
#define USABLE_TAG "usable"

/* An item has the tags of the block that it places, and is for placing that. */
static inline bool item_is_used_by_mods(const Item *item) {
    return !item->block && text_has_word(item->tags, USABLE_TAG);
}

/* Whether clients apply it. */
static inline bool item_is_applied(const Item *item) {
    return item->tool == TOOL_HOE || item->tool == TOOL_BUCKET || item_is_used_by_mods(item);
}

/* The slot of armour that it goes in, from the head down; or -1. */
int item_worn_on(const Item *item);

/* How long the block takes with that in hand, in survival: DIG_NEVER, or ticks. */
int dig_duration(const Block *block, const Item *held);
/* Whether it then drops anything. */
bool dig_yields(const Block *block, const Item *held);

void item_table_encode(const ItemTable *items, Buffer *out);
/* Takes untrusted bytes. The caller frees the table, on failure too. */
bool item_table_decode(Bytes bytes, size_t block_count, ItemTable *items);

void stacks_encode(const Stack *stacks, size_t count, Buffer *out);
/* Fails the reader unless every item is below `id_count`. */
void stacks_decode(Stack *stacks, size_t count, Reader *reader, size_t id_count);
