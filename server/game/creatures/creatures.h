/* All creatures in memory: the active ones, whose chunks tick, and those that wait for that.
 * One that comes from the seed has no row until it is kept, and is forgotten once neither its own
 * chunk nor that of its seed ticks. Any other that is not kept goes when its chunk stops. */
#pragma once

#include "server/game/creatures/creature.h"

enum {
    CHUNK_CREATURES_MAX = 128,
    KEPT_CREATURES_MAX = 65536, /* past it none is born or summoned; past twice it none is kept */
    /* A chunk's seeds are numbered. Herds have the first, and villagers the rest. */
    HERD_SEEDS = 8,
    CHUNK_SEEDS = 32,
};

static inline int64_t seed_key(ChunkPos chunk, int number) {
    return (int64_t)(chunk_key(chunk) * CHUNK_SEEDS) + number;
}

/* Active or not; NULL if there is none. Hold ids, never pointers, from one tick to the next. */
Creature *creature_by_id(const Sim *sim, uint32_t id);
/* Appends those in the rectangle, active or not. */
void creatures_in(const Sim *sim, ChunkRect area, CreatureList *found);

/* Whether the caps allow so many more kept ones there. */
bool creatures_have_room(const Sim *sim, ChunkPos chunk, int count, Verdict *refusal);
/* In full health, at home where it stands, and not kept. The caller has seen to the caps. */
Creature *creature_add(Sim *sim, const CreatureKind *kind, int variant, Vector feet);
/* Frees it, and removes its row. Its seed, if it has one, is dead from then on. */
void creature_remove(Sim *sim, Creature *creature);

/* Whether nothing of that seed lives, or has died within so many ticks. */
bool seed_is_free(const Sim *sim, int64_t seed, uint64_t dead_ticks);
/* Adds the creature of a free seed, whose chunk ticks. NULL if `feet` are in a full chunk. */
Creature *creature_sow(Sim *sim, int64_t seed, const CreatureKind *kind, int variant, Vector feet);

/* Whether it has a row, or may get one. Ask before a player changes it. */
bool creature_can_be_kept(const Sim *sim, const Creature *creature, Verdict *refusal);
/* Call when a player has changed it: it is kept from now on, and is in the next commit, which this
 * asks for. */
void creature_keep(Sim *sim, Creature *creature);
/* Puts it somewhere at once, as into a bed. False if that chunk is full or does not tick. */
bool creature_put(Sim *sim, Creature *creature, Vector feet);
