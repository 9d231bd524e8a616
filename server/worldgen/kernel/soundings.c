/* Single columns, far apart, without the lattice of a chunk. */
#include "server/worldgen/kernel/columns.h"

void KERNEL(take_soundings)(const Landscape *land, Column origin, int step, Soundings *row) {
    const WorldgenRules *rules = &land->rules;
    for (int at = 0; at < SOUNDINGS; at += LANES) {
        Points points = {{origin.x + at * step, origin.z}, counting_from(0) * step};
        Lie lie = {.detail = noise_at(&land->noises[NOISE_DETAIL], &points)};
        KERNEL(sample_points)(land, &points, lie.forms);
        Ints height = height_of(rules, &lie), mountain = lie.forms[FORM_MOUNTAIN] > 0;
        store_narrowed(&row->height[at], height);
        store_narrowed(&row->ground[at],
                       ground_of(rules, &lie, &(Sides){height, height, mountain}));
        store_narrowed(&row->scenery[at], scenery_of(land, &points, &lie));
        store_narrowed(&row->lushness[at], lushness_of(lie.forms[FORM_GROVES]));
        store_narrowed(&row->freezes[at], freezes(rules, &lie));
    }
}
