#include "server/worldgen/deposits.h"

#include "server/worldgen/parts.h"

#include "server/worldgen/dice.h"
#include "server/worldgen/villages.h"

enum { OIL_CANDIDATES = 16 };

typedef ARRAY(Column) Columns;

/* What one cell's proposals are made with. */
typedef struct {
    const Generator *generator;
    const DepositRules *rules;
    Area cell;
    Dice dice;
    Buffer *proposals;
    bool has_surface;
    ChunkPos position; /* of the surface last made */
    Surface surface;
} Prospector;

static const Surface *surface_at(Prospector *prospector, Column column) {
    ChunkPos position = chunk_of_column(column);
    if (!prospector->has_surface || !chunk_same(position, prospector->position)) {
        generate_terrain(prospector->generator, position, NULL, &prospector->surface);
        prospector->position = position;
        prospector->has_surface = true;
    }
    return &prospector->surface;
}

static bool is_mountain_edge(const Surface *surface, int at) {
    return (surface->flags[at] & (COLUMN_MOUNTAIN_EDGE | COLUMN_UNDERMINED)) ==
           COLUMN_MOUNTAIN_EDGE;
}

static bool suits(Prospector *prospector, const Deposit *deposit, Column column) {
    const Surface *surface = surface_at(prospector, column);
    int at = column_index(column);
    if (!deposit->is_oil) {
        return is_mountain_edge(surface, at);
    }
    return !surface->mountain[at] && !(surface->flags[at] & (COLUMN_SHORE | COLUMN_UNDERMINED)) &&
           surface->height[at] >= prospector->generator->land.sea_level &&
           prospector->rules->oil_chances[surface->biome[at]] > 0;
}

bool deposit_reaches(const Deposit *deposit, Area area) {
    for (int i = 0; i < deposit->count; i++) {
        if (area_holds(area, deposit_column(deposit, i))) {
            return true;
        }
    }
    return false;
}

static const DepositShape *shape_of(const DepositRules *rules, const Deposit *deposit) {
    return deposit->is_oil ? &rules->oil : &rules->minerals;
}

/* Between oil and a mineral, the lesser spacing holds. */
static bool clash(const DepositRules *rules, const Deposit *a, const Deposit *b) {
    int64_t spacing = MIN_OF(shape_of(rules, a)->spacing, shape_of(rules, b)->spacing);
    bool clashes = distance_squared(deposit_column(a, 0), deposit_column(b, 0)) < spacing * spacing;
    for (int i = 0; i < a->count && !clashes; i++) {
        clashes = deposit_reaches(b, area_around(deposit_column(a, i), 0));
    }
    return clashes;
}

static void add_column(Prospector *prospector, Deposit *deposit, Column column) {
    int height = surface_at(prospector, column)->height[column_index(column)];
    Range depth = shape_of(prospector->rules, deposit)->depth;
    deposit->depths[deposit->count] = (uint8_t)dice_within(&prospector->dice, depth);
    deposit->tops[deposit->count++] = (BlockPos){column.x, height, column.z};
}

/* Walks from the newest column; at a dead end, from the one before. */
static void grow(Prospector *prospector, Deposit *deposit, int wanted) {
    int path[DEPOSIT_COLUMNS_MAX] = {0}, length = 1;
    while (length > 0 && deposit->count < wanted) {
        Column from = deposit_column(deposit, path[length - 1]);
        int first_side = dice_below(&prospector->dice, 4), before = deposit->count;
        for (int i = 0; i < 4 && deposit->count == before; i++) {
            Column next = column_moved(from, (first_side + i) % 4, 1);
            if (!deposit_reaches(deposit, area_around(next, 0)) &&
                suits(prospector, deposit, next) &&
                !dice_chance(&prospector->dice, prospector->rules->skip)) {
                add_column(prospector, deposit, next);
            }
        }
        if (deposit->count > before) {
            path[length++] = before;
        } else {
            length--;
        }
    }
}

/* Returns whether the candidate became a proposal. */
static bool try_centre(Prospector *prospector, Deposit deposit, Column centre) {
    if (!suits(prospector, &deposit, centre) ||
        !dice_chance(&prospector->dice, prospector->rules->accept)) {
        return false;
    }
    Range columns = shape_of(prospector->rules, &deposit)->columns;
    add_column(prospector, &deposit, centre);
    grow(prospector, &deposit, dice_within(&prospector->dice, columns));
    bool fits = deposit.count >= columns.min;
    EACH_IN_LIST (const Deposit, earlier, prospector->proposals) {
        fits = fits && !clash(prospector->rules, &deposit, earlier);
    }
    if (fits) {
        deposit.rank = dice_bits(&prospector->dice);
        buffer_append(prospector->proposals, &deposit, sizeof deposit);
    }
    return fits;
}

static void propose_mineral(Prospector *prospector, BlockId block) {
    ChunkPos first = chunk_of_column(prospector->cell.min),
             last = chunk_of_column(prospector->cell.max);
    Columns edge = {0};
    EACH_BETWEEN (ChunkPos, position, first, last) {
        const Surface *surface = surface_at(prospector, column_at(position, 0));
        for (int at = 0; at < CHUNK_COLUMNS; at++) {
            if (is_mountain_edge(surface, at)) {
                ARRAY_PUSH(&edge, column_at(position, at));
            }
        }
    }
    while (edge.count > 0) {
        int pick = dice_below(&prospector->dice, (int32_t)edge.count);
        if (try_centre(prospector, (Deposit){block, false}, edge.items[pick])) {
            break;
        }
        ARRAY_SWAP_REMOVE(&edge, pick);
    }
    ARRAY_FREE(&edge);
}

/* The biome in the middle of the cell gives the chance. */
static void propose_oil(Prospector *prospector) {
    Area cell = prospector->cell;
    int32_t half = prospector->rules->cell / 2;
    Biome biome =
        land_biome(&prospector->generator->land, (Column){cell.min.x + half, cell.min.z + half});
    bool wanted = dice_chance(&prospector->dice, prospector->rules->oil_chances[biome]);
    for (int i = 0; i < OIL_CANDIDATES && wanted; i++) {
        Column centre;
        centre.x = dice_within(&prospector->dice, (Range){cell.min.x, cell.max.x});
        centre.z = dice_within(&prospector->dice, (Range){cell.min.z, cell.max.z});
        wanted = !try_centre(prospector,
                             (Deposit){rules_of(prospector->generator)->common.oil, true}, centre);
    }
}

void deposits_propose(const void *context, GridPos cell, Buffer *list) {
    const Generator *generator = context;
    if (generator->land.flat) {
        return;
    }
    const DepositRules *rules = &rules_of(generator)->deposits;
    Prospector prospector = {generator, rules, area_of_square(cell, rules->cell),
                             dice_for(generator->land.seed, PURPOSE_DEPOSITS, cell), list};
    for (int i = 0; i < rules->mineral_chances.count; i++) {
        if (dice_chance(&prospector.dice, rules->mineral_chances.chances[i])) {
            propose_mineral(&prospector, rules->mineral_chances.values[i]);
        }
    }
    propose_oil(&prospector);
}

/* The proposals whose centres may lie in the area. */
static Deposits proposals_near(const Generator *generator, Area area) {
    Grid cells = grid_over(area, rules_of(generator)->deposits.cell);
    Deposits proposals = {0};
    EACH_BETWEEN (GridPos, cell, cells.first, cells.last) {
        Buffer list = cache_get(generator->proposals, cell);
        EACH_IN_LIST (const Deposit, proposal, &list) {
            ARRAY_PUSH(&proposals, *proposal);
        }
        buffer_free(&list);
    }
    return proposals;
}

static int32_t furthest_column(const DepositRules *rules) {
    return MAX_OF(rules->minerals.columns.max, rules->oil.columns.max) - 1;
}

static bool survives(const Generator *generator, const Deposit *deposit) {
    const DepositRules *rules = &rules_of(generator)->deposits;
    int32_t reach = MAX_OF(shape_of(rules, deposit)->spacing, 2 * furthest_column(rules));
    Deposits rivals = proposals_near(generator, area_around(deposit_column(deposit, 0), reach));
    bool stays = true;
    ARRAY_EACH (i, &rivals) {
        stays = stays &&
                !(rivals.items[i].rank > deposit->rank && clash(rules, deposit, &rivals.items[i]));
    }
    ARRAY_FREE(&rivals);
    for (int i = 0; i < deposit->count && stays; i++) {
        stays = !village_covers(generator, area_around(deposit_column(deposit, i), ROAD_WIDTH));
    }
    return stays;
}

Deposits deposits_in(const Generator *generator, Area area) {
    Deposits found = proposals_near(
        generator, area_grown(area, furthest_column(&rules_of(generator)->deposits)));
    size_t kept = 0;
    ARRAY_EACH (i, &found) {
        if (deposit_reaches(&found.items[i], area) && survives(generator, &found.items[i])) {
            found.items[kept++] = found.items[i];
        }
    }
    found.count = kept;
    return found;
}
