/* Everyone who has ever joined. A player is a key; a name belongs to the first key that used it,
 * in any letter case. All are in memory, so that a join never waits for the disk. */
#pragma once

#include "base/list.h"
#include "base/text.h"
#include "storage/tables/player_rows.h"

typedef struct {
    PlayerRow row;
    TextList advancements; /* the kinds of machine that it has formed */
    struct Player *player; /* while online */
    uint64_t rested_tick; /* from which it joins with all its steps, so that rejoining earns none */
    ListLink to_save;     /* while it has changes that are in no batch */
} Account;

/* A zeroed one is empty. */
typedef struct {
    Map by_id;
    void *by_name, *by_key; /* search trees, since players choose what they are sorted by */
    uint32_t last_id;
    List to_save;
} Roster;

/* The name and the key are both new. An id of 0 is replaced by the next. */
Account *roster_add(Roster *roster, PlayerRow row);
void roster_free(Roster *roster);

Account *roster_by_id(const Roster *roster, uint32_t id);
Account *roster_by_name(const Roster *roster, const char *name);
Account *roster_by_key(const Roster *roster, const uint8_t key[PLAYER_KEY_SIZE]);

/* Returns whether it is new to the account. */
bool roster_advance(Account *account, const char *machine);
/* No account has the key. */
void roster_change_key(Roster *roster, Account *account, const uint8_t key[PLAYER_KEY_SIZE]);

/* Ends with NULL; the first is ROLE_GUEST's. */
extern const char *const role_names[];

static inline const char *role_name(Role role) {
    return role_names[role - ROLE_GUEST];
}
