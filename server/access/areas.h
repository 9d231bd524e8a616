/* Protected areas: columns of full height in which only an owner, its members and moderators may
 * act. No two overlap. */
#pragma once

#include "server/access/accounts.h"

enum { AREAS_MAX = 65536, AREA_EDGE_MAX = 1024, PLAYERS_AREA_EDGE_MAX = 96, AREA_MEMBERS_MAX = 64 };

#define AREAS_DAMAGED                                                                              \
    "the record of an area is damaged, so unclaimed land is closed: tell a moderator"

typedef struct {
    char name[BLOCK_WORD_MAX + 1];
    Area ground;
    uint32_t owner; /* 0 is the server */
    ARRAY(uint32_t) members;
} ProtectedArea;

typedef ARRAY(ProtectedArea *) AreaList;

const AreaList *areas_all(const Sim *sim);
ProtectedArea *area_named(const Sim *sim, const char *name);
/* One that reaches into the ground, or NULL. */
ProtectedArea *area_overlapping(const Sim *sim, Area ground);
/* `account` may be NULL. */
bool area_lets_in(const ProtectedArea *area, const Account *account);
/* Whether an area's row is damaged. It may have been anywhere, so all land that is in no other area
 * is closed. */
bool areas_have_damage(const Sim *sim);
/* Whether items may pass by themselves between the blocks, or their machines. Their chunks are
 * loaded. */
bool areas_let_pass(const Sim *sim, BlockPos from, BlockPos to);

/* Whether the player may act on the block, or on every part of the machine. A change is checked
 * without asking. */
Verdict areas_check_block(const Sim *sim, const Account *account, BlockPos block);
Verdict areas_check_machine(const Sim *sim, const Account *account, const Machine *machine);

/* The name is new, and the ground free and within AREA_EDGE_MAX. */
ProtectedArea *areas_add(Sim *sim, const char *name, Area ground, uint32_t owner);
/* Call after changing its members. */
void areas_store(Sim *sim, const ProtectedArea *area);
void areas_remove(Sim *sim, ProtectedArea *area);
