#include "server/worldgen/far_land.h"

#include "server/worldgen/populate.h"
#include "server/worldgen/villages.h"

_Static_assert((int)SOUNDINGS == (int)FAR_EDGE, "they are a row of a tile");

enum { TILE_CHUNKS = FAR_EDGE / CHUNK_EDGE, RIMMED = TILE_CHUNKS + 2 };

static FarSample with_sea(const Land *land, BlockId ground, uint8_t height, bool freezes) {
    const CommonBlocks *common = &land->shape.rules.common;
    uint8_t sea = (uint8_t)land->sea_level;
    if (height >= sea) {
        return (FarSample){ground, .ground_y = height};
    }
    return freezes ? (FarSample){common->ice, .ground_y = sea}
                   : (FarSample){ground, common->water, height, sea, (uint8_t)(height + 1)};
}

/* What stands in the open in an area. */
typedef struct {
    Pieces pieces;
    Landmarks landmarks;
} Sights;

static Sights sights_in(const Generator *generator, Area area) {
    Sights sights = {village_pieces_in(generator, area)};
    for (int i = 0; i < rules_of(generator)->scattered_count; i++) {
        const ScatterRules *kind = &rules_of(generator)->scattered[i];
        Landmarks found = kind->place == ON_SURFACE || kind->place == IN_SKY
                              ? landmarks_in(generator, kind, area)
                              : (Landmarks){0};
        ARRAY_EACH (at, &found) {
            ARRAY_PUSH(&sights.landmarks, found.items[at]);
        }
        ARRAY_FREE(&found);
    }
    return sights;
}

static void sights_free(Sights *sights) {
    ARRAY_FREE(&sights->pieces);
    ARRAY_FREE(&sights->landmarks);
}

/* Trees are planted only with `surfaces`, which are those of the neighbourhood. */
static void draw_sights(const Generator *generator, const Sights *sights, ChunkPos position,
                        const Surface *surface, const Surface *const *surfaces,
                        Overview *overview) {
    Canvas canvas = {generator, position, area_of_chunk(position),
                     surfaces,  surface,  .overview = overview};
    Area surroundings = area_grown(canvas.area, 2 * FEATURE_REACH);
    ARRAY_EACH (i, &sights->pieces) {
        if (areas_overlap(sights->pieces.items[i].box, surroundings)) {
            ARRAY_PUSH(&canvas.pieces, sights->pieces.items[i]);
        }
    }
    draw_villages(&canvas);
    ARRAY_EACH (i, &sights->landmarks) {
        const Landmark *landmark = &sights->landmarks.items[i];
        draw_landmark(&canvas, landmark);
        if (landmark->kind->rules->place == ON_SURFACE) {
            ARRAY_PUSH(&canvas.pieces, (Piece){.box = landmark->box});
        }
    }
    if (surfaces && !generator->land.flat) {
        plant_trees(&canvas, &(Deposits){0});
    }
    ARRAY_FREE(&canvas.pieces);
}

static Overview overview_of_surface(const Land *land, const Surface *surface) {
    Overview overview = {0};
    for (int at = 0; at < CHUNK_COLUMNS; at++) {
        overview.columns[at] = with_sea(land, surface->top[at], surface->height[at],
                                        surface->flags[at] & COLUMN_FROZEN);
    }
    return overview;
}

static void draw_every_column(const Generator *generator, FarDraft *draft) {
    Area area = area_of_far_tile(draft->key);
    ChunkPos first = chunk_of_column(area.min), last = chunk_of_column(area.max);
    Surface *all = memory_alloc(RIMMED * RIMMED * sizeof(Surface));
    for (int i = 0; i < RIMMED * RIMMED; i++) {
        generate_terrain(generator, (ChunkPos){first.x - 1 + i % RIMMED, first.z - 1 + i / RIMMED},
                         NULL, &all[i]);
    }
    Sights sights = sights_in(generator, area_grown(area, 2 * FEATURE_REACH));
    EACH_BETWEEN (ChunkPos, position, first, last) {
        const Surface *around[NEIGHBOURHOOD];
        for (int i = 0; i < NEIGHBOURHOOD; i++) {
            around[i] =
                &all[(position.z - first.z + i / 3) * RIMMED + position.x - first.x + i % 3];
        }
        Overview overview = overview_of_surface(&generator->land, around[NEIGHBOURHOOD_CENTRE]);
        draw_sights(generator, &sights, position, around[NEIGHBOURHOOD_CENTRE], around, &overview);
        for (int at = 0; at < CHUNK_COLUMNS; at++) {
            draft->tile.samples[far_index(draft->key, column_at(position, at))] =
                overview.columns[at];
        }
    }
    sights_free(&sights);
    free(all);
}

/* The leaves of a kind of tree, and where they are over the ground; air for a bare pole. */
static FarSample crown_of(const Generator *generator, Seedling *tree) {
    const TreeRules *rules = tree->rules;
    if (!rules->structure[0]) {
        int height = dice_within(&tree->dice, rules->height);
        int top = height + (rules->shape != TREE_MOUND);
        bool is_flat = rules->shape == TREE_UMBRELLA || rules->shape == TREE_PALM;
        return (FarSample){.cover = rules->shape == TREE_POLE ? BLOCK_AIR : rules->leaves,
                           .cover_y = (uint8_t)top,
                           .cover_bottom = (uint8_t)(is_flat ? top - 1 : top / 2)};
    }
    const Template *template = &generator->tree_templates[rules - rules_of(generator)->trees];
    for (BlockPos at = {template->size.x / 2, template->size.y - 1, template->size.z / 2};
         at.y >= 0; at.y--) {
        const TemplateKey *key = template_at(template, at);
        if (key && key->block) {
            return (FarSample){.cover = key->block, .cover_y = (uint8_t)MIN_OF(at.y + 1, 255)};
        }
    }
    return (FarSample){0};
}

/* A tree covers its biome cell. Only the finest samples are small enough to show it aloft. */
static FarSample with_tree(const Generator *generator, FarSample ground, Seedling *tree,
                           int level) {
    FarSample crown = tree->rules ? crown_of(generator, tree) : (FarSample){0};
    int top = MIN_OF(ground.ground_y + crown.cover_y, CHUNK_HEIGHT - 1);
    int bottom = MIN_OF(ground.ground_y + crown.cover_bottom, top);
    if (!crown.cover) {
        return ground;
    }
    return level > 1 || bottom <= ground.ground_y + 1
               ? (FarSample){crown.cover, .ground_y = (uint8_t)top}
               : (FarSample){ground.ground, crown.cover, ground.ground_y, (uint8_t)top,
                             (uint8_t)bottom};
}

/* Coarse samples even out the cliffs, so half the drop of a steep column is enough. */
static bool is_steep(const Soundings rows[FAR_EDGE], int x, int z, int level) {
    int lowest = MIN_OF(
        MIN_OF(rows[MAX_OF(z - 1, 0)].height[x], rows[MIN_OF(z + 1, FAR_EDGE - 1)].height[x]),
        MIN_OF(rows[z].height[MAX_OF(x - 1, 0)], rows[z].height[MIN_OF(x + 1, FAR_EDGE - 1)]));
    return rows[z].height[x] - lowest >= (STEEP << level) / 2 + 1;
}

static Column middle_of_sample(FarKey key, int at) {
    Column corner = area_of_far_tile(key).min;
    int32_t step = 1 << key.level;
    return (Column){corner.x + at % FAR_EDGE * step + step / 2,
                    corner.z + at / FAR_EDGE * step + step / 2};
}

/* `bare` gets the land without its trees. */
static void sound_land(const Generator *generator, FarDraft *draft, FarTile *bare) {
    const Land *land = &generator->land;
    int level = draft->key.level;
    Soundings rows[FAR_EDGE];
    for (int z = 0; z < FAR_EDGE; z++) {
        land->kernels->take_soundings(&land->shape, middle_of_sample(draft->key, z * FAR_EDGE),
                                      1 << level, &rows[z]);
    }
    for (int at = 0; at < FAR_SAMPLES; at++) {
        int x = at % FAR_EDGE, z = at / FAR_EDGE;
        const Soundings *row = &rows[z];
        Ground ground = row->ground[x];
        ground = ground == GROUND_SNOW && is_steep(rows, x, z, level) ? GROUND_ROCK : ground;
        bare->samples[at] =
            with_sea(land, land->materials.blocks[land->covers[ground][row->scenery[x]].top],
                     row->height[x], row->freezes[x]);
        Seedling tree = {0};
        if (ground == GROUND_SOIL) {
            tree = seedling_of(generator,
                               grid_containing(middle_of_sample(draft->key, at), BIOME_CELL));
            seedling_sprout(&tree, rules_of(generator), row->scenery[x], row->lushness[x]);
        }
        draft->tile.samples[at] = with_tree(generator, bare->samples[at], &tree, level);
    }
}

static void level_land(const Land *land, FarDraft *draft, FarTile *bare) {
    FarSample ground = {land->materials.blocks[land->layers[land->sea_level]]};
    ground.ground_y = (uint8_t)(ground.ground ? land->sea_level : 0);
    for (int at = 0; at < FAR_SAMPLES; at++) {
        draft->tile.samples[at] = bare->samples[at] = ground;
    }
}

static void add_chunks(ChunkList *chunks, Area area) {
    EACH_BETWEEN (ChunkPos, position, chunk_of_column(area.min), chunk_of_column(area.max)) {
        ARRAY_PUSH(chunks, position);
    }
}

static int by_key(const void *a, const void *b) {
    return COMPARE(chunk_key(*(const ChunkPos *)a), chunk_key(*(const ChunkPos *)b));
}

/* Sorted, with repeats. */
static ChunkList chunks_of_sights(const Land *land, const Sights *sights, Area area) {
    ChunkList chunks = {0};
    ARRAY_EACH (i, &sights->pieces) {
        add_chunks(&chunks, area_shared(sights->pieces.items[i].box, area));
    }
    ARRAY_EACH (i, &sights->landmarks) {
        add_chunks(&chunks, area_shared(sights->landmarks.items[i].box, area));
    }
    if (land->is_void && areas_overlap(land_platform(land), area)) {
        add_chunks(&chunks, area_shared(land_platform(land), area));
    }
    ARRAY_SORT(&chunks, by_key);
    return chunks;
}

/* They are drawn on the tile's own ground, which is near enough to the real one. */
static void add_sights(const Generator *generator, FarDraft *draft, const FarTile *bare) {
    Area area = area_of_far_tile(draft->key);
    Sights sights = sights_in(generator, area);
    ChunkList chunks = chunks_of_sights(&generator->land, &sights, area);
    ARRAY_EACH (i, &chunks) {
        ChunkPos position = chunks.items[i];
        if (i && chunk_same(position, chunks.items[i - 1])) {
            continue;
        }
        Surface surface = {0};
        Overview overview = {0};
        for (int at = 0; at < CHUNK_COLUMNS; at++) {
            overview.columns[at] = bare->samples[far_index(draft->key, column_at(position, at))];
            surface.height[at] = overview.columns[at].ground_y;
            surface.top[at] = overview.columns[at].ground;
        }
        const PlatformRules *platform = &rules_of(generator)->platform;
        Area part = area_shared(land_platform(&generator->land), area_of_chunk(position));
        for (int at = 0; at < CHUNK_COLUMNS && generator->land.is_void; at++) {
            if (area_holds(part, column_at(position, at))) {
                overview_put(&overview, generator->blocks, at, platform->y, platform->block);
            }
        }
        draw_sights(generator, &sights, position, &surface, NULL, &overview);
        far_draft_add(draft, position, &overview);
    }
    ARRAY_FREE(&chunks);
    sights_free(&sights);
}

static void clear_past_edge(FarDraft *draft) {
    for (int at = 0; at < FAR_SAMPLES; at++) {
        if (!area_holds(area_of_world(), middle_of_sample(draft->key, at))) {
            draft->tile.samples[at] = (FarSample){0};
        }
    }
}

void generate_far_tile(Generator *generator, FarDraft *draft) {
    if (draft->key.level == 0) {
        draw_every_column(generator, draft);
    } else {
        FarTile bare;
        if (generator->land.flat) {
            level_land(&generator->land, draft, &bare);
        } else {
            sound_land(generator, draft, &bare);
        }
        if (draft->key.level <= FAR_VILLAGE_LEVEL_MAX) {
            add_sights(generator, draft, &bare);
        }
    }
    clear_past_edge(draft);
}
