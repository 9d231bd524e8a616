/* What a vector of columns is like, from the lie of the land there. */
#pragma once

#include "server/worldgen/kernel/landform.h"

enum { HEIGHT_MAX = CHUNK_HEIGHT - 6 };

typedef struct {
    Floats forms[FORM_COUNT], detail;
} Lie;

/* The columns and their four side neighbours. */
typedef struct {
    Ints height, lowest_beside;
    Ints mountain, mountain_all_round;
} Sides;

/* Turns a slope into ledges and cliffs. The groves noise tilts the beds, and says where. */
VECTOR_INLINE Floats with_cliffs(const MountainRules *rules, Floats elevation, Floats mountain,
                                 Floats groves) {
    Floats beds = clamped((elevation + groves * 3) * (1 / rules->cliff_height), 0, 999);
    Floats within = beds - to_floats(to_ints(beds));
    Floats shift = (smooth_step(within, 0.32F, 0.68F) - within) * rules->cliff_height;
    return elevation +
           shift * clamped(mountain * 8, 0, 1) * clamped(0.6F + groves * 0.4F, 0.1F, 0.9F);
}

VECTOR_INLINE Ints height_of(const WorldgenRules *rules, const Lie *lie) {
    int32_t sea = rules->sea_level;
    Floats smooth = lie->forms[FORM_ELEVATION], mountain = lie->forms[FORM_MOUNTAIN];
    Floats rough = smooth + lie->detail * (0.11F + clamped(mountain * 6 + 0.5F, 0, 1.15F));
    Floats scarp = choose(mountain > 0, clamped(1 + mountain * 90, 1, 3), all_floats(0));
    Floats elevation =
        scarp + with_cliffs(&rules->mountains, rough, mountain, lie->forms[FORM_GROVES]);
    /* The smooth field alone decides what is land, so that the detail makes no specks. */
    Ints height = to_ints(clamped(elevation + (float)sea, 2, HEIGHT_MAX));
    return choose_ints((smooth > 0) | (mountain > 0), greater_ints(height, all_ints(sea)),
                       lesser_ints(height, all_ints(sea - 1)));
}

/* The detail frays the borders of climates. */
VECTOR_INLINE Floats frayed(const Lie *lie, Form form) {
    return lie->forms[form] + lie->detail * 0.016F;
}

VECTOR_INLINE Ints ground_of(const WorldgenRules *rules, const Lie *lie, const Sides *sides) {
    Floats detail = lie->detail, groves = lie->forms[FORM_GROVES];
    Floats beach_top = (1 + groves * 0.35F + detail * 0.1F) * rules->water.beach_height;
    Floats snow_line = rules->mountains.snow_line +
                       clamped(frayed(lie, FORM_TEMPERATURE), -1.2F, 1) * 18 + detail * 2;
    Ints snowy =
        (to_floats(sides->height) > snow_line) & (sides->height - sides->lowest_beside < STEEP);
    Ints ground = choose_ints(lie->forms[FORM_MOUNTAIN] > (detail - groves * 2) * 0.006F - 0.004F,
                              all_ints(GROUND_SCREE), all_ints(GROUND_SOIL));
    ground = choose_ints(lie->forms[FORM_ELEVATION] < beach_top, all_ints(GROUND_SAND), ground);
    ground = choose_ints(sides->mountain,
                         choose_ints(snowy, all_ints(GROUND_SNOW), all_ints(GROUND_ROCK)), ground);
    return choose_ints(lesser_ints(sides->height, sides->lowest_beside) < rules->sea_level,
                       all_ints(GROUND_SAND), ground);
}

/* Ice holds fast to the coast, and breaks into floes over deep water. */
VECTOR_INLINE Ints freezes(const WorldgenRules *rules, const Lie *lie) {
    Floats temperature = frayed(lie, FORM_TEMPERATURE);
    Floats floes = lie->forms[FORM_GROVES] + lie->detail * 0.45F +
                   greater(lie->forms[FORM_ELEVATION] * 0.3F + 3.5F, all_floats(0.2F));
    return (lesser(floes, (rules->climate.cold_below - temperature) * 12 + floes - 4) > 0) &
           (temperature < rules->climate.cold_below);
}

VECTOR_INLINE Ints scenery_of(const Landscape *land, const Points *points, const Lie *lie) {
    return biome_of(land, points, frayed(lie, FORM_TEMPERATURE), frayed(lie, FORM_HUMIDITY),
                    lie->detail * 0.016F);
}

VECTOR_INLINE Ints lushness_of(Floats groves) {
    return to_ints(clamped(128 + groves * 85, 8, 248));
}
