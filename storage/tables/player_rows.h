/* Everyone who has ever joined. */
#pragma once

#include "protocol/motion/space.h"
#include "protocol/voxel/items.h"
#include "protocol/voxel/player.h"
#include "storage/db/row_changes.h"

/* Each may do all that those before it may. */
typedef enum { ROLE_UNSET, ROLE_GUEST, ROLE_PLAYER, ROLE_MODERATOR, ROLE_ADMIN } Role;

enum { CLAIM_HASH_SIZE = 16 };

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
