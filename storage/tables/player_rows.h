/* Everyone who has ever joined. */
#pragma once

#include "protocol/motion/space.h"
#include "protocol/voxel/items.h"
#include "protocol/voxel/player.h"
#include "storage/db/row_changes.h"

/* Each may do all that those before it may. */
typedef enum { ROLE_UNSET, ROLE_GUEST, ROLE_PLAYER, ROLE_MODERATOR, ROLE_ADMIN } Role;

enum { CLAIM_HASH_SIZE = 16, GRAVES_MAX = 5, GRAVE_SLOTS = INVENTORY_SLOTS + ARMOUR_SLOTS };

/* All zero for a player who is well, and for all of 0.1.0. */
typedef struct {
    int wounds, hunger; /* what health and food are short of */
    int exertion;       /* towards the next point of hunger */
    int breath_held;    /* in half seconds */
    int32_t fallen;     /* since the feet last had a hold, in 1/UNIT of a block */
    int32_t impact;     /* the longest fall that has ended and not yet hurt */
    bool is_cushioned;  /* the next landing does no harm */
    bool has_bed;
    bool is_returning; /* from death to the bed, which has not been looked at yet */
    bool has_place;    /* to come back to, which a mod has put in `bed` */
    BlockPos bed;
} PlayerVitals;

/* What a player had when they died. One that holds nothing does not exist. */
typedef struct {
    BlockPos cell;
    BlockId replaced; /* by its stone */
    bool is_cleared;  /* it is to have no stone */
    int64_t time;
    Stack slots[GRAVE_SLOTS]; /* the inventory's, and then the armour's */
} Grave;

static inline bool stacks_are_empty(const Stack *stacks, int count) {
    while (count > 0 && !stacks[count - 1].count) {
        count--;
    }
    return count == 0;
}

static inline bool grave_exists(const Grave *grave) {
    return !stacks_are_empty(grave->slots, GRAVE_SLOTS);
}

typedef struct {
    uint32_t id; /* from 1, and never reused */
    char name[PLAYER_NAME_MAX + 1];
    uint8_t key[PLAYER_KEY_SIZE];
    Mode mode;
    Vector feet;
    Look look;
    bool landed;     /* false until the height of the ground under a new player is known */
    bool is_damaged; /* then only the id, name and key are set, and it must never be written */
    int selected;    /* the slot of the hotbar that is in hand */
    Stack slots[INVENTORY_SLOTS];
    Role role;
    bool is_allowed; /* has a place on the allowlist */
    uint8_t claim_hash[CLAIM_HASH_SIZE];
    int64_t claim_until; /* a Unix time; 0 unless the name waits to be claimed */
    PlayerVitals vitals;
    Stack worn[ARMOUR_SLOTS];
    int grave_count;
    Grave graves[GRAVES_MAX];
} PlayerRow;

typedef ARRAY(PlayerRow) PlayerRows;

/* What its record is sealed with, so that the seal covers the id, the name and the key too. */
int64_t player_row_seal_key(const PlayerRow *row);
/* Fills in a row that has its id, name and key. False, with it unchanged, if any of it is damaged.
 */
bool player_row_decode(Bytes record, size_t item_count, PlayerRow *row);

/* These belong inside a transaction. */
void player_rows_read(Database *database, size_t item_count, PlayerRows *rows);
void player_row_write(Database *database, const PlayerRow *row);
void advancement_rows_read(Database *database,
                           void (*found)(void *context, uint32_t player, const char *machine),
                           void *context);

void advancement_row_add(RowChanges *changes, uint32_t player, const char *machine);
