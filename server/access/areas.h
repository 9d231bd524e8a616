/* Protected areas: columns of full height in which only an owner, its members and moderators may
 * act, but for what the area allows its visitors. No two overlap. */
#pragma once

#include "server/access/accounts.h"

enum { AREAS_MAX = 65536, AREA_EDGE_MAX = 1024, PLAYERS_AREA_EDGE_MAX = 96, AREA_MEMBERS_MAX = 64 };

#define AREAS_DAMAGED                                                                              \
    "the record of an area is damaged, so unclaimed land is closed: tell a moderator"

/* Areas store these numbers. */
typedef enum {
    RIGHT_DOORS,
    RIGHT_CONTAINERS,
    RIGHT_WORKSTATIONS, /* furnaces and machines */
    RIGHT_PICKUP,       /* and to drop */
    RIGHT_BUILD,        /* which includes the others */
} Right;

/* Of those before RIGHT_BUILD. Ends with NULL. */
extern const char *const right_names[];

enum { FIRST_RIGHTS = 1U << RIGHT_PICKUP };

typedef struct {
    char name[BLOCK_WORD_MAX + 1];
    Area ground;
    uint32_t owner; /* 0 is the server */
    ARRAY(uint32_t) members;
    unsigned visitors; /* a bit for each right that everyone has */
    /* Not stored: to whom the owner has offered it as it now lies, or 0. */
    uint32_t offered_to;
    uint64_t offer_end_tick;
} ProtectedArea;

typedef ARRAY(ProtectedArea *) AreaList;

const AreaList *areas_all(const Sim *sim);
ProtectedArea *area_named(const Sim *sim, const char *name);
/* One that reaches into the ground, or NULL. It is not `except`, which may be NULL. */
ProtectedArea *area_overlapping(const Sim *sim, Area ground, const ProtectedArea *except);
/* Appends all that reach into the ground, some perhaps more than once. */
void areas_find_all(const Sim *sim, Area ground, AreaList *found);
ProtectedArea *area_at(const Sim *sim, BlockPos block);
/* For both, `account` may be NULL. The first asks for the owner, a member or a moderator. */
bool area_lets_in(const ProtectedArea *area, const Account *account);
bool area_allows(const ProtectedArea *area, const Account *account, Right right);
/* Whether an area's row is damaged. It may have been anywhere, so all land that is in no other area
 * is closed. */
bool areas_have_damage(const Sim *sim);
/* By the ground alone, so the chunk need not be loaded. */
bool areas_let_build(const Sim *sim, const Account *account, BlockPos block);
/* Whether items may pass by themselves between the blocks, or their machines. Their chunks are
 * loaded. */
bool areas_let_pass(const Sim *sim, BlockPos from, BlockPos to);
/* Whether what lies at `from` would come over the border of another owner's area at `to`. */
bool areas_would_intrude(const Sim *sim, BlockPos from, BlockPos to);

/* The right that it takes to open the block, whose chunk is loaded. */
Right areas_right_to_use(const Sim *sim, BlockPos cell);
/* Whether the player has the right there. A machine is covered whole by the area that has most of
 * it. A change is checked without asking. */
bool areas_allow(const Sim *sim, const Account *account, BlockPos block, Right right);
Verdict areas_check_block(const Sim *sim, const Account *account, BlockPos block, Right right);
/* Whether the player may build on every part. */
Verdict areas_check_machine(const Sim *sim, const Account *account, const Machine *machine);

/* For these two, no other area has the name or the ground, which is within AREA_EDGE_MAX. */
ProtectedArea *areas_add(Sim *sim, const char *name, Area ground, uint32_t owner);
void areas_resize(Sim *sim, ProtectedArea *area, Area ground);
/* Call after changing its owner, its members or its visitors' rights. */
void areas_store(Sim *sim, const ProtectedArea *area);
void areas_remove(Sim *sim, ProtectedArea *area);
