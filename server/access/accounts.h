/* Everyone who has ever joined. A player is a key; a name belongs to the first key that used it,
 * in any letter case. All are in memory, so that a join never waits for the disk. */
#pragma once

#include "server/sim/entities.h"

typedef struct {
    Stack slots[INVENTORY_SLOTS];
    Stack worn[ARMOUR_SLOTS];
    int selected;      /* the slot of the hotbar that is in hand */
    uint64_t revision; /* grows with each change to it, or to the mode */
} Inventory;

typedef struct {
    uint32_t id; /* from 1, and never reused */
    char name[PLAYER_NAME_MAX + 1];
    uint8_t key[PLAYER_KEY_SIZE];
    bool is_damaged; /* its row is: then nothing else is known, and it is never saved */
    Role role;
    bool is_allowed; /* has a place on the allowlist */
    uint8_t claim_hash[CLAIM_HASH_SIZE];
    int64_t claim_until; /* a Unix time; 0 unless the name waits to be claimed */

    Mode mode;
    Inventory inventory;
    PlayerVitals vitals;
    ARRAY(Grave) graves;   /* oldest first, and at most GRAVES_MAX; some may have been emptied */
    TextList advancements; /* the kinds of machine that it has formed */
    Entity *entity;        /* while online */
    Vector feet;           /* as last saved, or where it will join */
    Look look;
    bool has_landed;      /* false until the height of the ground under a new player is known */
    uint64_t rested_tick; /* from which it joins with all its steps, so that rejoining earns none */
    uint64_t calm_tick;   /* from which its last fight is over */
    ListLink to_save;     /* while it has changes that are in no batch */
} Account;

/* The name is valid and free. Nobody has its key yet. */
Account *account_create(Sim *sim, const char *name);
/* Each is NULL if there is none. */
Account *account_by_id(const Sim *sim, uint32_t id);
Account *account_by_name(const Sim *sim, const char *name);
Account *account_by_key(const Sim *sim, const uint8_t key[PLAYER_KEY_SIZE]);
/* Start with *cursor 0. NULL after the last. */
Account *accounts_next(const Sim *sim, size_t *cursor);

/* Puts the account, as it is then, in the next commit, and asks for one. */
void account_changed(Sim *sim, Account *account);
/* The same for what nobody waits to see saved. It is on disk within about a second. */
void account_save_later(Sim *sim, Account *account);
/* No account has the key. */
void account_change_key(Sim *sim, Account *account, const uint8_t key[PLAYER_KEY_SIZE]);
/* Returns whether it is new to the account. */
bool account_advance(Sim *sim, Account *account, const char *machine);

Role account_role(const Sim *sim, const Account *account);

/* Made a moderator or an admin by name, and so let in where others are not. NULL is not. */
static inline bool account_is_staff(const Account *account) {
    return account && account->role >= ROLE_MODERATOR;
}

/* Online or not. */
static inline Vector account_feet(const Account *account) {
    return account->entity ? account->entity->motion.feet : account->feet;
}

/* Ends with NULL; the first is ROLE_GUEST's. */
extern const char *const role_names[];

static inline const char *role_name(Role role) {
    return role_names[role - ROLE_GUEST];
}
