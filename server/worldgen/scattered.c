#include "server/worldgen/scattered.h"

#include "server/worldgen/deposits.h"
#include "server/worldgen/dice.h"
#include "server/worldgen/parts.h"
#include "server/worldgen/villages.h"

enum { VILLAGE_CLEARANCE = 4, ROOF = 4, TREETOPS = 32 };

/* The ground of a box, and of the columns round it, whose water could reach it. */
typedef struct {
    int lowest, highest, mean;
    bool is_undermined;
} Plot;

static Plot plot_of(const Generator *generator, Area box) {
    Area area = area_grown(box, 1);
    Plot plot = {CHUNK_HEIGHT};
    int sum = 0, count = 0;
    ChunkPos first = chunk_of_column(area.min), last = chunk_of_column(area.max);
    EACH_BETWEEN (ChunkPos, position, first, last) {
        Surface surface;
        generate_terrain(generator, position, NULL, &surface);
        Area part = area_shared(area, area_of_chunk(position));
        EACH_BETWEEN (Column, column, part.min, part.max) {
            int at = column_index(column);
            plot.lowest = MIN_OF(plot.lowest, surface.height[at]);
            plot.highest = MAX_OF(plot.highest, surface.height[at]);
            plot.is_undermined |= (surface.flags[at] & COLUMN_UNDERMINED) != 0;
            sum += surface.height[at];
            count++;
        }
    }
    plot.mean = sum / MAX_OF(count, 1);
    return plot;
}

/* The heights at which its first layer may lie, of which there may be none. */
static Range room_for(const Scattering *kind, Area box) {
    const ScatterRules *rules = kind->rules;
    const Land *land = &kind->generator->land;
    Plot plot = plot_of(kind->generator, box);
    int height = kind->template.size.y, sea = land->sea_level;
    Range room = rules->y;
    if (rules->place == UNDERGROUND) {
        room.max = MIN_OF(room.max, plot.lowest - ROOF - height);
    } else if (rules->place == IN_SKY) {
        room.min = MAX_OF(room.min, MAX_OF(plot.highest, sea) + (land->flat ? 1 : TREETOPS));
    } else {
        bool suits = (rules->place == ON_SURFACE ? plot.lowest >= sea : plot.highest < sea - 1) &&
                     plot.highest - plot.lowest <= rules->slope && !plot.is_undermined;
        room.min = plot.mean + 1 - rules->sunk;
        room.max = suits ? room.min : 0;
    }
    return (Range){MAX_OF(room.min, 1), MIN_OF(room.max, CHUNK_HEIGHT - height)};
}

static bool is_taken(const Scattering *kind, Area box) {
    const Generator *generator = kind->generator;
    Area near = area_grown(box, VILLAGE_CLEARANCE);
    if (generator->land.is_void) {
        return kind->rules->place != IN_SKY || areas_overlap(near, land_platform(&generator->land));
    }
    return village_covers(generator, near);
}

static bool covers_deposit(const Scattering *kind, Area box) {
    Deposits deposits =
        kind->rules->place == ON_SURFACE ? deposits_in(kind->generator, box) : (Deposits){0};
    bool covers = deposits.count > 0;
    ARRAY_FREE(&deposits);
    return covers;
}

void landmark_propose(const void *context, GridPos square, Buffer *list) {
    const Scattering *kind = context;
    const ScatterRules *rules = kind->rules;
    const Land *land = &kind->generator->land;
    Dice dice = dice_for(land->seed ^ (int64_t)rules->name_hash, PURPOSE_SCATTERED, square);
    if (!dice_chance(&dice, rules->chance)) {
        return;
    }
    Landmark landmark = {kind, .turns = (uint8_t)dice_below(&dice, 4)};
    BlockPos size = kind->template.size;
    int width = landmark.turns % 2 ? size.z : size.x, depth = landmark.turns % 2 ? size.x : size.z;
    Column corner = area_of_square(square, rules->spacing).min;
    corner.x += dice_below(&dice, rules->spacing - width - LANDMARK_GAP + 1);
    corner.z += dice_below(&dice, rules->spacing - depth - LANDMARK_GAP + 1);
    landmark.box = (Area){corner, {corner.x + width - 1, corner.z + depth - 1}};
    Biome biome = land_biome(land, (Column){corner.x + width / 2, corner.z + depth / 2});
    if (!(rules->biomes >> biome & 1) || is_taken(kind, landmark.box)) {
        return;
    }
    Range room = room_for(kind, landmark.box);
    if (room.min <= room.max && !covers_deposit(kind, landmark.box)) {
        landmark.bottom = dice_within(&dice, room);
        landmark.top = landmark.bottom + size.y - 1;
        landmark.rank = dice_bits(&dice);
        buffer_append(list, &landmark, sizeof landmark);
    }
}

static Landmarks proposals_in(const Generator *generator, const ScatterRules *only, Area area) {
    Landmarks proposals = {0};
    for (int i = 0; i < rules_of(generator)->scattered_count; i++) {
        const Scattering *kind = &generator->scatterings[i];
        if (only && only != kind->rules) {
            continue;
        }
        Grid squares = grid_over(area, kind->rules->spacing);
        EACH_BETWEEN (GridPos, square, squares.first, squares.last) {
            Buffer list = cache_get(kind->proposals, square);
            EACH_IN_LIST (const Landmark, proposal, &list) {
                if (areas_overlap(proposal->box, area)) {
                    ARRAY_PUSH(&proposals, *proposal);
                }
            }
            buffer_free(&list);
        }
    }
    return proposals;
}

/* With its foundation and its cutting, which stay within its slope. */
static Range heights_of(const Landmark *landmark) {
    const ScatterRules *rules = landmark->kind->rules;
    int margin = rules->place == ON_SURFACE || rules->place == ON_SEA_FLOOR ? rules->slope : 0;
    return (Range){landmark->bottom - margin - LANDMARK_GAP,
                   MAX_OF(landmark->top, landmark->bottom + rules->sunk + margin)};
}

static bool survives(const Generator *generator, const Landmark *landmark) {
    Landmarks rivals = proposals_in(generator, NULL, area_grown(landmark->box, LANDMARK_GAP));
    Range own = heights_of(landmark);
    bool stays = true;
    ARRAY_EACH (i, &rivals) {
        Range other = heights_of(&rivals.items[i]);
        stays = stays && !(rivals.items[i].rank > landmark->rank && other.min <= own.max &&
                           own.min <= other.max);
    }
    ARRAY_FREE(&rivals);
    return stays;
}

Landmarks landmarks_in(const Generator *generator, const ScatterRules *kind, Area area) {
    Landmarks found = proposals_in(generator, kind, area);
    size_t kept = 0;
    ARRAY_EACH (i, &found) {
        if (survives(generator, &found.items[i])) {
            found.items[kept++] = found.items[i];
        }
    }
    found.count = kept;
    return found;
}
