/* Graves. What one holds is part of its owner's account, so nothing that happens to the land can
 * reach it. The stone only marks the place: one that is lost is set up again, and one without a
 * grave crumbles. */
#pragma once

#include "server/game/players/player.h"

/* From that near, and a grave without a stone from anywhere, the owner can ask for what it holds.
 */
enum { GRAVE_REACH_BLOCKS = 8, GRAVE_STONE_DAYS = 7 };

/* Moves all that the player carries and wears into a new grave, and tells them where. One who has
 * GRAVES_MAX already is left with what the oldest held. */
void graves_bury(Sim *sim, Player *player, BlockPos feet);
/* Forgets the account's empty graves, and sets its stones right where the land is loaded. */
void graves_tend(Sim *sim, Account *account);

/* False if it found no place, was cleared, is old, or lies where its owner may not build. */
bool grave_has_stone(const Sim *sim, const Account *owner, const Grave *grave);
/* The one whose stone is there, or NULL. */
Grave *grave_at(const Sim *sim, BlockPos cell, Account **owner);
/* Takes the stone away for good. The owner loses nothing. */
void grave_clear(Sim *sim, Account *owner, Grave *grave);
/* Empties those of the player's graves that are within reach or have no stone, as far as there is
 * room. */
Verdict graves_collect(Sim *sim, Player *player);
