/* Sums up all that a commit must hold, from the server's memory and without asking what it thinks
 * is unsaved: blocks, those in the air too, machines, slots, piles, inventories, armour, graves,
 * advancements, signs' texts, the plugin's store, data and timers, forceloads, the last
 * regeneration and the time of day. Flowing water and doors, which have checks of their own, grass,
 * crops' ages, recipes' timers, gravestones, and players' positions and health are left out. */
#pragma once

#include "server/sim/sim.h"
#include "tests/simulator/herd.h"
#include "tests/simulator/yards.h"

enum { MATERIALS = 16 };

/* Items are counted as the material that they are made of, wherever they are, and blocks as what
 * they drop. So nothing but a command changes the amounts. */
typedef struct {
    uint64_t digest;
    int64_t amounts[MATERIALS];
    HerdSurvey herd;
} Survey;

extern const char *const material_names[MATERIALS];

typedef struct {
    int material, amount;
    GoatWorth goats; /* instead */
} Worth;

typedef struct {
    bool is_loaded;
    uint64_t raw_digest; /* of the sections, which saves going through their cells again */
    Survey blocks, whole;
} ChunkSurvey;

typedef struct {
    Worth *item_worths;
    ItemId coal;
    ChunkSurvey chunks[YARDS * YARD_CHUNKS]; /* as last seen */
    Herd herd;
    ARRAY(Stack) purses; /* each with data that has ever been seen */
    int64_t coal_in_purses;
} Surveyor;

void surveyor_init(Surveyor *surveyor, const Content *content);
void surveyor_free(Surveyor *surveyor);

/* A chunk that is not loaded counts as it last was. False if one came back different. */
bool survey_take(Surveyor *surveyor, const Sim *sim, Survey *survey);
/* The first whose amounts differ, or -1. */
int survey_differing_material(const Survey *a, const Survey *b);
/* What plugins/bank.lua holds for a player. */
int64_t banked_coal(const Sim *sim, const char *name);
