/* All creatures in memory: the active ones, whose chunks tick, and those that wait for that.
 * One that comes from the seed has no row until it is kept, and is forgotten once neither its own
 * chunk nor that of its seed ticks. Any other that is not kept goes when its chunk stops. */
#pragma once

#include "server/game/creatures/creature.h"

enum {
    CHUNK_CREATURES_MAX = 128,
    KEPT_CREATURES_MAX = 65536, /* past it none is born or summoned; past twice it none is kept */
    CREATURE_DATA_IN_ALL_MAX = 32 << 20,
    /* A chunk's seeds are numbered. Herds have the first, and villagers the rest. */
    HERD_SEEDS = HERD_MAX,
    CHUNK_SEEDS = 32,
};

static inline int64_t seed_key(ChunkPos chunk, int number) {
    return (int64_t)(chunk_key(chunk) * CHUNK_SEEDS) + number;
}

/* Active or not; NULL if there is none. Hold ids, never pointers, from one tick to the next. */
Creature *creature_by_id(const Sim *sim, uint32_t id);
Creature *creature_by_seed(const Sim *sim, int64_t seed);
/* NULL too if it is not active. */
Creature *active_creature_by_id(const Sim *sim, uint32_t id);
/* Of a creature, or of a player who is online; or NULL. */
Entity *entity_by_id(const Sim *sim, uint32_t id);
/* NULL too for a creature that is not active. */
Entity *active_entity_by_id(const Sim *sim, uint32_t id);
/* Appends those in the rectangle, active or not. */
void creatures_in(const Sim *sim, ChunkRect area, CreatureList *found);

typedef struct {
    size_t active, kept;
    size_t passing; /* neither kept nor of the seed */
} CreatureCounts;

CreatureCounts creature_counts(const Sim *sim);
int creatures_count_in(const Sim *sim, ChunkPos chunk);

/* Whether the caps allow so many more kept ones there. */
bool creatures_have_room(const Sim *sim, ChunkPos chunk, int count, Verdict *refusal);
/* In full health, at home where it stands, and not kept. The caller has seen to the caps. */
Creature *creature_add(Sim *sim, const CreatureKind *kind, int variant, Vector feet);
/* Frees it, and removes its row. Its seed, if it has one, is dead from then on. */
void creature_remove(Sim *sim, Creature *creature);

/* These three are safe at any moment, also while others are at work on creatures. What would not be
 * is put off, but is still in the next commit. */

/* It is removed, and from now on is not found by its id. */
void creature_dismiss(Sim *sim, Creature *creature);
/* To anywhere in the world, where it is kept and at home. */
bool creature_send(Sim *sim, Creature *creature, Vector feet, Verdict *refusal);
/* Keeps it, with a copy of that text, which may be empty. */
bool creature_set_data(Sim *sim, Creature *creature, const char *data, Verdict *refusal);

/* Whether a command or a mod may add so many, which it then keeps. */
bool creatures_may_be_summoned(const Sim *sim, const CreatureKind *kind, Vector feet, int count,
                               Verdict *refusal);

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
/* Call after its feet have moved. They may have entered only a chunk that it could be put in. */
void creature_moved(Sim *sim, Creature *creature);
bool creature_may_enter(const Sim *sim, const Creature *creature, ChunkPos chunk);
/* If it is kept, what has changed by itself goes with the next commit, whenever that comes. */
void creature_save_later(Sim *sim, Creature *creature);

CreatureRow creature_row(const Creature *creature);
/* Adds and keeps the creature of a row. One that has come from its seed since gives way; or if that
 * is kept, this one has no seed. NULL if its kind is not defined. */
Creature *creature_restore(Sim *sim, const CreatureRow *row);
