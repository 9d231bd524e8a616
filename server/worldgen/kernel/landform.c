#include "server/worldgen/kernel/landform.h"

/* The value of the mountain field at which foothills begin. */
static const float foothills_from = -0.3F;

void KERNEL(sample_biomes)(const Landscape *land, Column origin, int step, uint8_t biomes[16]) {
    for (int at = 0; at < 16; at += LANES) {
        Points points = {origin, counting_from(at) % 4 * step, counting_from(at) / 4 * step};
        store_narrowed(&biomes[at],
                       biome_of(land, &points, noise_at(&land->noises[NOISE_TEMPERATURE], &points),
                                noise_at(&land->noises[NOISE_HUMIDITY], &points), all_floats(0)));
    }
}

/* The numbers of the biomes, blended across their borders. */
typedef struct {
    Floats height, hills, mountains;
} Character;

VECTOR_INLINE Character character_of(const BiomeRules *biome) {
    return (Character){all_floats(biome->height), all_floats(biome->hills),
                       all_floats(biome->mountains)};
}

VECTOR_INLINE Character blend_characters(Character from, Character to, Floats share) {
    return (Character){blend(from.height, to.height, share), blend(from.hills, to.hills, share),
                       blend(from.mountains, to.mountains, share)};
}

VECTOR_INLINE Floats share_beyond(const WorldgenRules *rules, Floats value, float border) {
    return smooth_step(value - border, -rules->climate.blend, rules->climate.blend);
}

/* Among the cold, temperate and hot biomes of one humidity. */
VECTOR_INLINE Character by_temperature(const WorldgenRules *rules, Biome cold, Floats temperature) {
    const BiomeRules *biomes = &rules->biomes[cold];
    Character cooler =
        blend_characters(character_of(&biomes[0]), character_of(&biomes[3]),
                         share_beyond(rules, temperature, rules->climate.cold_below));
    return blend_characters(cooler, character_of(&biomes[6]),
                            share_beyond(rules, temperature, rules->climate.hot_above));
}

/* A shelf of shallows, then the deep, and here and there an island. `offshore` is not negative. */
VECTOR_INLINE Floats sea_floor(const WaterRules *water, Character sea, Floats offshore,
                               Floats hills, Floats islands) {
    Floats shelf = clamped(offshore * 6, 0, 1), deep = smooth_step(offshore, 0.18F, 0.6F);
    Floats floor = blend(shelf * -water->shallows_depth, sea.height + sea.hills * hills, deep);
    Floats peak = islands - water->islands_above;
    Floats island = peak * 11 + hills * 0.8F + lesser(peak, all_floats(0)) * peak * -4;
    return blend(floor, greater(floor, island), smooth_step(offshore, 0.08F, 0.4F));
}

/* Cuts a channel with gentle banks where `river` is near 0. */
VECTOR_INLINE Floats with_river(const WaterRules *water, Floats elevation, Floats river) {
    Floats across = river * (1 / water->river_width);
    Floats channel = (across * across - 1) * water->river_depth;
    Floats bank = (across - 1) * (1.1F + across * 0.06F);
    return lesser(elevation, choose(across < 1, channel, bank));
}

/* How far the climate is from that of any village biome; negative within them. */
VECTOR_INLINE Floats wildness(const ClimateRules *climate, Floats temperature, Floats humidity) {
    return lesser(greater(climate->cold_below - temperature, humidity - climate->dry_below),
                  greater(climate->hot_above - temperature, humidity - climate->wet_above));
}

/* What mountains add to the land: foothills, then ridges that grow toward the range's middle. */
VECTOR_INLINE Floats uplift(const MountainRules *rules, Floats mountain, Floats crags) {
    Floats inward = greater(mountain, all_floats(0));
    Floats bulk = inward * 3 / (inward + 2);
    Floats ridges = 1.12F / (1 + crags * (0.6F + crags * 0.55F));
    return smooth_step(mountain, foothills_from, 0.15F) * rules->foothills +
           bulk * ridges * rules->height;
}

void KERNEL(sample_points)(const Landscape *land, const Points *points, Floats forms[FORM_COUNT]) {
    const WorldgenRules *rules = &land->rules;
    Floats noise[NOISE_DETAIL];
    for (NoiseKind kind = 0; kind < NOISE_DETAIL; kind++) {
        noise[kind] = noise_at(&land->noises[kind], points);
    }
    Floats temperature = noise[NOISE_TEMPERATURE], humidity = noise[NOISE_HUMIDITY];
    Floats hills = noise[NOISE_HILLS], river = magnitude(noise[NOISE_RIVERS]);
    Floats inland = rules->climate.wet_above - humidity;

    Character own = blend_characters(by_temperature(rules, BIOME_SNOWY_PEAKS, temperature),
                                     by_temperature(rules, BIOME_SNOWY_PLAINS, temperature),
                                     share_beyond(rules, humidity, rules->climate.dry_below));
    Character sea = by_temperature(rules, BIOME_FROZEN_OCEAN, temperature);
    for (int biome = rules->biome_count - 1; biome >= BIOME_COUNT; biome--) {
        Floats depth = depth_in_biome(land, biome, points, temperature, humidity);
        Floats share = smooth_step(depth, -BIOME_FRINGE, 2.5F * BIOME_FRINGE);
        Character added = character_of(&rules->biomes[biome]);
        if (rules->biomes[biome].is_ocean) {
            sea = blend_characters(sea, added, share);
        } else {
            own = blend_characters(own, added, share);
        }
    }
    Floats from_coast = clamped(inland * 3.5F, 0, 1);
    Floats ashore = (own.height + own.hills * hills) * from_coast * (2 - from_coast);
    Floats afloat = sea_floor(&rules->water, sea, -inland, hills, noise[NOISE_ISLANDS]);
    Floats lowland = with_river(&rules->water, choose(inland > 0, ashore, afloat), river);

    /* Ranges follow the lines where their noise is 0, and give way to villages and water. */
    Floats range = own.mountains - magnitude(noise[NOISE_RANGES]) * 0.6F + hills * 0.04F;
    Floats room = lesser(wildness(&rules->climate, temperature, humidity) * 2 + foothills_from,
                         lesser(inland * 1.8F - 0.16F, river * 1.7F - 0.24F));
    /* Spurs run out along the lines where the crags are 0, with gullies between. */
    Floats crags = magnitude(noise[NOISE_CRAGS]);
    Floats mountain = lesser(lesser(range, room), lowland * 0.13F - 0.26F) - crags * 0.11F;

    forms[FORM_ELEVATION] =
        lowland + uplift(&rules->mountains, mountain, crags) * smooth_step(lowland, 0, 4);
    forms[FORM_MOUNTAIN] = mountain;
    forms[FORM_TEMPERATURE] = temperature;
    forms[FORM_HUMIDITY] = humidity;
    forms[FORM_GROVES] = noise[NOISE_GROVES];
}

/* Flips the sign of each group of one or two points. Interpolation makes no shape that holds no
 * point, and three in a row span nine columns: so there are no smaller specks or holes. */
static void remove_specks(float values[LATTICE_ROOM]) {
    static const int sides[4] = {-LATTICE_EDGE, -1, 1, LATTICE_EDGE};
    enum { POINTS = LATTICE_EDGE * LATTICE_EDGE };
    int32_t signs[LATTICE_ROOM], likes[LATTICE_ROOM] = {0};
    for (int at = 0; at < LATTICE_ROOM; at += LANES) {
        store_ints(&signs[at], load_floats(&values[at]) > 0);
    }
    for (int at = LATTICE_EDGE; at < POINTS - LATTICE_EDGE; at += LANES) {
        Ints count = {0};
        for (int side = 0; side < 4; side++) {
            count -= load_ints(&signs[at]) == load_ints(&signs[at + sides[side]]);
        }
        store_ints(&likes[at], count);
    }
    for (int at = 2 * LATTICE_EDGE; at < POINTS - 2 * LATTICE_EDGE; at += LANES) {
        Ints links = load_ints(&likes[at]), sign = load_ints(&signs[at]);
        for (int side = 0; side < 4; side++) {
            links +=
                (sign == load_ints(&signs[at + sides[side]])) & load_ints(&likes[at + sides[side]]);
        }
        Floats value = load_floats(&values[at]);
        store_floats(&values[at], choose(links <= 2, -value, value));
    }
}

void KERNEL(sample_landform)(const Landscape *land, ChunkPos position, Landform *landform) {
    Column origin = area_grown(area_of_chunk(position), LATTICE_MARGIN * BIOME_CELL).min;
    memset(landform, 0, sizeof *landform);
    for (int at = 0; at < LATTICE_EDGE * LATTICE_EDGE; at += LANES) {
        Ints index = counting_from(at);
        Points points = {origin, index % LATTICE_EDGE * BIOME_CELL,
                         index / LATTICE_EDGE * BIOME_CELL};
        Floats forms[FORM_COUNT];
        KERNEL(sample_points)(land, &points, forms);
        for (Form form = 0; form < FORM_COUNT; form++) {
            store_floats(&landform->forms[form][at], forms[form]);
        }
    }
    remove_specks(landform->forms[FORM_ELEVATION]);
    remove_specks(landform->forms[FORM_MOUNTAIN]);
}
