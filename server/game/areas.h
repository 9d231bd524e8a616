/* Protected areas: columns of full height in which only an owner, its members and moderators may
 * act. No two overlap. */
#pragma once

#include "server/game/rules.h"
#include "server/game/verdict.h"

enum { AREAS_MAX = 65536, AREA_EDGE_MAX = 1024, PLAYERS_AREA_EDGE_MAX = 96, AREA_MEMBERS_MAX = 64 };

#define AREAS_DAMAGED                                                                              \
    "the record of an area is damaged, so unclaimed land is closed: tell a moderator"

typedef struct ProtectedArea {
    char name[BLOCK_WORD_MAX + 1];
    Area ground;
    uint32_t owner; /* 0 is the server */
    ARRAY(uint32_t) members;
} ProtectedArea;

ProtectedArea *area_named(const Game *game, const char *name);
/* One that reaches into the ground, or NULL. */
ProtectedArea *area_overlapping(const Game *game, Area ground);
/* `account` may be NULL. */
bool area_lets_in(const ProtectedArea *area, const Account *account);
/* Whether an area's row is damaged. It may have been anywhere, so all land that is in no other area
 * is closed. */
bool areas_have_damage(const Game *game);
/* Whether items may pass by themselves between the blocks, or their machines. Their chunks are
 * loaded. */
bool areas_let_pass(const Game *game, BlockPos from, BlockPos to);

/* Whether the player may change the block, or every part of the machine. */
VerdictMessage areas_check_block(const Game *game, const Account *account, BlockPos block);
VerdictMessage areas_check_machine(const Game *game, const Account *account,
                                   const Machine *machine);

/* The name is new, and the ground free and within AREA_EDGE_MAX. */
ProtectedArea *areas_add(Game *game, const char *name, Area ground, uint32_t owner);
/* Call after changing its members. */
void areas_store(Game *game, const ProtectedArea *area);
void areas_remove(Game *game, ProtectedArea *area);

bool areas_load(Game *game, const char *name, json_t *rule);
void areas_free(Game *game);
