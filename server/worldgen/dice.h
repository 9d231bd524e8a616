/* Random draws that follow from a seed, a purpose and a place. */
#pragma once

#include "server/content/generation/worldgen_rules.h"
#include "server/worldgen/area.h"

/* The numbers are part of the generator's output: only append. */
typedef enum {
    PURPOSE_NOISE,
    PURPOSE_ENTRANCES,
    PURPOSE_TREES,
    PURPOSE_PLANTS,
    PURPOSE_DEPOSITS,
    PURPOSE_SCATTERED,
} Purpose;

/* C leaves the order of arguments and initialisers open, so make one draw in a statement. */
typedef struct {
    uint64_t state;
} Dice;

static inline Dice dice_for(int64_t seed, Purpose purpose, GridPos place) {
    return (Dice){mix_bits(mix_bits(mix_bits((uint64_t)seed) + purpose) ^ grid_key(place))};
}

static inline uint64_t dice_bits(Dice *dice) {
    return next_random(&dice->state);
}

static inline int32_t dice_below(Dice *dice, int32_t limit) {
    return (int32_t)((dice_bits(dice) >> 32) * (uint64_t)limit >> 32);
}

static inline int32_t dice_within(Dice *dice, Range range) {
    return range.min + dice_below(dice, range.max - range.min + 1);
}

static inline bool dice_chance(Dice *dice, Chance chance) {
    return (Chance)dice_below(dice, CHANCE_CERTAIN) < chance;
}

/* At most one of the picks, with the chances scaled by `weight` / 128. */
static inline const uint16_t *dice_pick(Dice *dice, const Picks *picks, int weight) {
    int32_t roll = dice_below(dice, CHANCE_CERTAIN * 128);
    for (int i = 0; i < picks->count; i++) {
        roll -= (int32_t)picks->chances[i] * weight;
        if (roll < 0) {
            return &picks->values[i];
        }
    }
    return NULL;
}
