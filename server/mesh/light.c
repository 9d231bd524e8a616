/* A breadth-first flood, a level at a time and a row of cells at a time. */
#include "server/mesh/light.h"

#include <string.h>

#include "base/numbers.h"

enum { LIT_LAST = LIT_FIRST + LIT_EDGE - 1 };

typedef struct {
    Light *light;
    Volume *volume;
    Levels *levels;
} Flood;

static const Slice empty;

static Front *front_of(Light *light, int level) {
    return &light->fronts[level & 1];
}

static const Slice *front_slice(const Front *front, int y) {
    return front->any[y + 1] ? &front->slices[y + 1] : &empty;
}

static void record(Levels *levels, int y, const Slice *cells, int level) {
    for (int bit = 0; bit < LEVEL_BITS; bit++) {
        if (level >> bit & 1) {
            for (int z = 0; z < LIT_EDGE; z++) {
                levels->bits[y][bit][z] |= (uint32_t)(cells->rows[LIT_FIRST + z] >> LIT_FIRST);
            }
        }
    }
}

/* Slices are set up only when light comes near, since most of the ground never sees any. */
static void open_down_to(Flood *flood, int low) {
    Levels *levels = flood->levels;
    while (levels->low > MAX_OF(low, 0)) {
        int y = --levels->low;
        const Slice *hides = &volume_slices(flood->volume, &flood->volume->hides, y, y)[y];
        for (int z = 0; z < VOLUME_EDGE; z++) {
            flood->light->dark[y].rows[z] = ~hides->rows[z];
        }
        memset(levels->bits[y], 0, sizeof levels->bits[y]);
    }
}

/* Lights the dark cells of a slice that touch the front of the level above. Light this weak
 * matters only within `level` - 1 cells of the lit area, so the rest is left out. */
static void spread_slice(Flood *flood, int y, int level) {
    const Front *from = front_of(flood->light, level + 1);
    Front *to = front_of(flood->light, level);
    const Row *restrict below = front_slice(from, y - 1)->rows;
    const Row *restrict beside = front_slice(from, y)->rows;
    const Row *restrict above = front_slice(from, y + 1)->rows;
    Row *restrict dark = flood->light->dark[y].rows;
    Row *restrict lit = to->slices[y + 1].rows;
    int first = LIT_FIRST - (level - 1), last = LIT_LAST + (level - 1);
    Row within = ((Row)2 << last) - ((Row)1 << first), any = 0;
    for (int z = first; z <= last; z++) {
        Row near =
            below[z] | above[z] | beside[z - 1] | beside[z + 1] | beside[z] << 1 | beside[z] >> 1;
        lit[z] = near & dark[z] & within;
        dark[z] ^= lit[z];
        any |= lit[z];
    }
    if (!any) {
        return;
    }
    record(flood->levels, y, &to->slices[y + 1], level);
    if (flood->volume->storeys[y / CHUNK_EDGE] & TRAIT_ROOFS) {
        const Row *restrict roofs =
            volume_slices(flood->volume, &flood->volume->roofs, y, y)[y].rows;
        for (int z = first; z <= last; z++) {
            lit[z] &= ~roofs[z];
        }
    }
    to->any[y + 1] = true;
}

static void spread(Flood *flood, int level) {
    const bool *near = &front_of(flood->light, level + 1)->any[1];
    Front *to = front_of(flood->light, level);
    memset(to->any, 0, sizeof to->any);
    if (flood->levels->low <= flood->levels->high && near[flood->levels->low]) {
        open_down_to(flood, flood->levels->low - 1);
    }
    for (int y = flood->levels->low; y <= flood->levels->high; y++) {
        if (near[y - 1] || near[y] || near[y + 1]) {
            spread_slice(flood, y, level);
        }
    }
}

static void start(Flood *flood, int high, int above) {
    flood->levels->low = high + 1;
    flood->levels->high = high;
    flood->levels->above = above;
    for (int i = 0; i < 2; i++) {
        memset(flood->light->fronts[i].any, 0, sizeof flood->light->fronts[i].any);
    }
}

static bool is_clear(const Volume *volume, Plane *plane, int y) {
    return !(volume->storeys[y / CHUNK_EDGE] & plane->trait) ||
           memcmp(&volume_slices(volume, plane, y, y)[y], &empty, sizeof empty) == 0;
}

/* -1 if nothing ends the open sky. */
static int highest_shade(Volume *volume) {
    for (int y = CHUNK_HEIGHT - 1; y >= 0; y--) {
        if (!is_clear(volume, &volume->hides, y) || !is_clear(volume, &volume->shades, y)) {
            return y;
        }
    }
    return -1;
}

/* Gives full light to the cells that have nothing shading in or above them. */
static void pour_sky(Flood *flood) {
    Front *front = front_of(flood->light, LIGHT_MAX);
    int y = flood->levels->high + 1;
    for (int z = 0; z < VOLUME_EDGE; z++) {
        front->slices[y + 1].rows[z] = ((Row)1 << VOLUME_EDGE) - 1;
    }
    front->any[y + 1] = true;
    for (y--; y >= 0 && front->any[y + 2]; y--) {
        open_down_to(flood, y);
        const Slice *shades = &volume_slices(flood->volume, &flood->volume->shades, y, y)[y];
        Slice *open = &front->slices[y + 1];
        Row any = 0;
        for (int z = 0; z < VOLUME_EDGE; z++) {
            open->rows[z] = open[1].rows[z] & flood->light->dark[y].rows[z] & ~shades->rows[z];
            flood->light->dark[y].rows[z] &= ~open->rows[z];
            any |= open->rows[z];
        }
        record(flood->levels, y, open, LIGHT_MAX);
        front->any[y + 1] = any != 0;
    }
}

static void light_from_sky(Light *light, Volume *volume) {
    Flood flood = {light, volume, &light->sky};
    start(&flood, highest_shade(volume), LIGHT_MAX);
    pour_sky(&flood);
    for (int level = LIGHT_MAX - 1; level > 0; level--) {
        spread(&flood, level);
    }
}

static int distance_to_lit(int coordinate) {
    return MAX_OF(MAX_OF(LIT_FIRST - coordinate, coordinate - LIT_LAST), 0);
}

/* Lists the section's glowing blocks that reach the lit area. */
static void find_lamps(Light *light, const Volume *volume, int chunk, int storey) {
    const Section *section = &volume->chunks[chunk]->sections[storey];
    SectionMask glows;
    section_mask(section, volume->traits, TRAIT_GLOWS, &glows);
    uint16_t cells[SECTION_CELLS];
    for (int i = 0, count = section_mask_cells(&glows, cells); i < count; i++) {
        int level = volume->blocks->items[section_get(section, cells[i])].light;
        BlockPos lamp =
            block_of_cell((ChunkPos){chunk % 3, chunk / 3}, storey * SECTION_CELLS + cells[i]);
        if (distance_to_lit(lamp.x) + distance_to_lit(lamp.z) < level) {
            ARRAY_PUSH(&light->lamps[level], lamp);
        }
    }
}

/* Adds the lamps of one level to its front. One in a brighter cell still has to shine, as that
 * cell may stop light. */
static void kindle(Flood *flood, int level) {
    Light *light = flood->light;
    Front *front = front_of(light, level);
    ARRAY_EACH (i, &light->lamps[level]) {
        BlockPos lamp = light->lamps[level].items[i];
        Slice *slice = &front->slices[lamp.y + 1];
        if (!front->any[lamp.y + 1]) {
            front->any[lamp.y + 1] = true;
            *slice = (Slice){0};
        }
        Row cell = (Row)1 << lamp.x, *dark = &light->dark[lamp.y].rows[lamp.z];
        slice->rows[lamp.z] |= cell;
        if (*dark & cell && distance_to_lit(lamp.z) == 0) {
            for (int bit = 0; bit < LEVEL_BITS; bit++) {
                flood->levels->bits[lamp.y][bit][lamp.z - LIT_FIRST] |=
                    level >> bit & 1 ? (uint32_t)(cell >> LIT_FIRST) : 0;
            }
        }
        *dark &= ~cell;
    }
}

static void light_from_lamps(Light *light, Volume *volume) {
    for (int storey = 0; storey < CHUNK_SECTIONS; storey++) {
        for (int chunk = 0; chunk < NEIGHBOURHOOD; chunk++) {
            if (volume->present[storey][chunk] & TRAIT_GLOWS) {
                find_lamps(light, volume, chunk, storey);
            }
        }
    }
    int low = CHUNK_HEIGHT, high = -1;
    for (int level = 1; level <= LIGHT_MAX; level++) {
        ARRAY_EACH (i, &light->lamps[level]) {
            low = MIN_OF(low, light->lamps[level].items[i].y);
            high = MAX_OF(high, light->lamps[level].items[i].y + level - 1);
        }
    }
    Flood flood = {light, volume, &light->block};
    start(&flood, MIN_OF(high, CHUNK_HEIGHT - 1), 0);
    open_down_to(&flood, low);
    for (int level = LIGHT_MAX; level > 0 && high >= 0; level--) {
        spread(&flood, level);
        kindle(&flood, level);
        light->lamps[level].count = 0;
    }
}

void light_compute(Light *light, Volume *volume) {
    light_from_sky(light, volume);
    light_from_lamps(light, volume);
}

void light_free(Light *light) {
    for (int level = 0; level <= LIGHT_MAX; level++) {
        ARRAY_FREE(&light->lamps[level]);
    }
}
