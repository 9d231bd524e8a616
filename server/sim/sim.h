/* The running world, and the features that give it rules. It knows no feature, no socket and no
 * clock: time passes when sim_tick is called. Call from the loop thread. */
#pragma once

#include "server/sim/verdict.h"
#include "server/world/edits.h"

enum { READ_RETRY_TICKS = 5 * TICKS_PER_SECOND, DAY_SECONDS = 86400 };

typedef struct Sim Sim;
typedef struct Change Change;
typedef struct Behaviour Behaviour;

/* A part of the game with state of its own. Each hook may be NULL, and is called for every feature
 * in the order of the game's table. */
typedef struct {
    size_t state_size; /* of what sim_state gives it, zeroed at first */
    /* Inside a transaction. The features before it have started. */
    void (*start)(Sim *sim, Database *database);
    /* For what the world does by itself, which the command `tick` hurries. See `real_tick`. */
    void (*tick)(Sim *sim);
    /* A chunk has started to tick, or is about to stop. */
    void (*chunk_started)(Sim *sim, ChunkPos position);
    void (*chunk_stopping)(Sim *sim, ChunkPos position);
    /* False refuses the whole change. It changes nothing. */
    bool (*check_change)(const Change *change, Verdict *refusal);
    /* All of its cells and slots have their new contents. */
    void (*change_applied)(const Change *change);
    /* Adds what is unsaved to the next commit; and takes back what a failed one held. */
    void (*fill_batch)(Sim *sim, SaveBatch *batch);
    void (*batch_failed)(Sim *sim, const SaveBatch *batch);
    /* Before the last commit. */
    void (*stop)(Sim *sim);
    /* Frees what the state points to, whether or not it has started. The world is gone. */
    void (*free)(void *state);
    /* Every 50 ms, and never hurried: for what concerns players, clients and the disk. */
    void (*real_tick)(Sim *sim);
    /* Whether the workers owe it what it would have by now, if the world were not hurried. */
    bool (*is_behind)(const Sim *sim);
} Feature;

/* What a Sim runs. Both lists end with NULL. */
typedef struct {
    const Feature *const *features;
    const Behaviour *const *behaviours;
} Game;

struct Sim {
    const Game *game;
    void **states; /* one for each feature */
    const Setup *setup;
    const Settings *settings;
    const Content *content;
    World *world;
    Space space;
    uint64_t tick;      /* the world's age, which the command `tick` hurries */
    uint64_t real_tick; /* never hurried, and not stored: for rates, waits and timeouts */
    int64_t now;        /* the Unix time, which whoever calls sim_tick keeps up to date */
    uint64_t random;    /* for next_random */
    bool is_rehearsal;  /* a mod's test or a check: no real player, and so no secret */
};

/* The arguments outlive it. `wake` says that the workers have results. */
Sim *sim_create(const Game *game, const Setup *setup, const Settings *settings, Wake wake,
                Error *error);
/* Lets the world run for 50 ms. */
void sim_tick(Sim *sim);
/* Ages the world by a tick, in no real time. */
void sim_hurry(Sim *sim);
/* False while a feature is behind. */
bool sim_may_hurry(const Sim *sim);
/* Once all players have left, and before the last commit. */
void sim_stop(Sim *sim);
void sim_destroy(Sim *sim);

/* For the feature's own files, which alone know its type. The game has the feature. */
static inline void *sim_state(const Sim *sim, const Feature *feature) {
    size_t index = 0;
    while (sim->game->features[index] != feature) {
        index++;
    }
    return sim->states[index];
}

/* Calls that hook of every feature which has it. */
#define SIM_CALL_HOOK(sim, hook, ...)                                                              \
    for (const Feature *const *at_ = (sim)->game->features; *at_; at_++)                           \
    (*at_)->hook ? (*at_)->hook(__VA_ARGS__) : (void)0

static inline const Block *sim_block_type(const Sim *sim, BlockId block) {
    return &sim->content->blocks.items[block];
}

static inline const BlockRules *sim_rules(const Sim *sim, BlockId block) {
    return &sim->content->rules.items[block];
}

/* For these, the cell's chunk is loaded. */
BlockId sim_block(const Sim *sim, BlockPos cell);
/* The machine that has this part, or NULL. */
Machine *sim_machine_at(const Sim *sim, BlockPos cell);
/* Whether it lies in a damaged chunk, or in a machine that reaches into one. No change to it is
 * let through. */
bool sim_is_set_aside(const Sim *sim, BlockPos cell);
