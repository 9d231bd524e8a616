#include "tests/unit/play/miner.h"

#include <math.h>

enum { EDGE = 3 * CHUNK_EDGE, HEIGHT = 128, CELLS = EDGE * EDGE * HEIGHT };
enum { DIG_COST = 3, COSTS = 3 * DIG_COST + 2, SIGHT = 3, STEPS_MAX = 100 };

typedef enum { IS_AIR = 1, IS_FLOOR = 2, IS_DIGGABLE = 4, IS_WANTED = 8 } Trait;

typedef ARRAY(BlockPos) Route;

static const Block *seen(const Miner *miner, BlockPos cell) {
    const Replica *replica = &miner->actor->client->replica;
    int32_t id = hamlet_block(miner->actor->client, XYZ(cell));
    return &replica->blocks.items[id < 0 ? block_id("bedrock") : id];
}

static bool is_inside(BlockPos cell, BlockPos low, BlockPos high) {
    return block_same(block_lowest(block_highest(cell, low), high), cell);
}

static BlockPos above(BlockPos cell, int by) {
    return AT(cell.x, cell.y + by, cell.z);
}

static bool item_is(const Miner *miner, int32_t id, const char *wanted) {
    const Item *item = &miner->actor->client->replica.items.items[id];
    return wanted[0] == '#' ? text_has_word(item->tags, wanted + 1)
                            : id && strcmp(item->name, wanted) == 0;
}

/* It lets in no water or sand, and opens no chest. */
static unsigned traits_of(const Miner *miner, BlockPos cell, const char *wanted) {
    const Block *block = seen(miner, cell);
    if (block->shape == SHAPE_NONE || block->shape == SHAPE_LIQUID) {
        return block->shape == SHAPE_NONE ? IS_AIR : 0;
    }
    bool exposed = false, wet = false;
    for (Face face = 0; face < FACE_COUNT; face++) {
        BlockShape shape = seen(miner, block_plus(cell, face_steps[face]))->shape;
        exposed |= shape == SHAPE_NONE;
        wet |= shape == SHAPE_LIQUID;
    }
    bool diggable = !wet && !block_has_tag(seen(miner, above(cell, 1)), "falls") &&
                    block->dig_ticks != DIG_NEVER && !block_is_named(block, "chest") &&
                    !is_inside(cell, miner->spared_low, miner->spared_high);
    return (block->shape == SHAPE_CUBE ? IS_FLOOR : 0) | (diggable ? IS_DIGGABLE : 0) |
           (diggable && exposed && item_is(miner, block->drop, wanted) ? IS_WANTED : 0);
}

static BlockPos miner_feet(const Miner *miner) {
    return cell_containing(miner->actor->client->prediction.motion.feet);
}

Miner miner_start(Actor *actor) {
    actor_view(actor, 2, 0);
    Miner miner = {actor};
    miner.corner = block_of_cell(chunk_neighbour(chunk_containing(miner_feet(&miner)), 0), 0);
    return miner;
}

void miner_dig(Miner *miner, BlockPos block) {
    const Block *dug = seen(miner, block);
    const ItemTable *items = &miner->actor->client->replica.items;
    const Item *best = NULL;
    for (int slot = 0; slot < INVENTORY_SLOTS; slot++) {
        const Item *item = &items->items[actor_slot(miner->actor, slot).item];
        bool fits = dug->tool == TOOL_PICKAXE ? item->tool == TOOL_PICKAXE
                                              : item->name[0] && item->tool == TOOL_NONE;
        best = fits && (!best || item->tier > best->tier) ? item : best;
    }
    if (best) {
        actor_hold(miner->actor, best->name);
    }
    assert_done(actor_dig(miner->actor, block));
    miner->dug++;
}

void miner_step(Miner *miner, BlockPos to) {
    HamletClient *client = miner->actor->client;
    for (int steps = 0; steps < STEPS_MAX; steps++) {
        HamletMotion motion;
        hamlet_motion(client, &motion);
        double east = to.x + 0.5 - motion.feet[0], south = to.z + 0.5 - motion.feet[2];
        double distance = hypot(east, south);
        if (distance < 0.19 && motion.at_rest) {
            assert_true(block_same(miner_feet(miner), to));
            return;
        }
        int buttons = HAMLET_FORWARD | (distance < 0.5 ? HAMLET_SNEAK | HAMLET_UNAIDED : 0) |
                      (motion.feet[1] < to.y ? HAMLET_JUMP : 0);
        hamlet_step(client, distance < 0.15 ? 0 : buttons, atan2(east, -south) * 180 / M_PI, 0);
        rig_ticks(miner->actor->rig, 1);
    }
    fail_msg("stuck on the way to %d %d %d", XYZ(to));
}

/* The cells that must be empty for a step, in an order in which each is in sight. */
static int cells_to_clear(BlockPos from, BlockPos to, BlockPos cells[3]) {
    int count = 0;
    if (to.y != from.y) {
        cells[count++] = above(to.y > from.y ? from : to, 2);
    }
    cells[count++] = above(to, 1);
    cells[count++] = to;
    return count;
}

typedef struct {
    const Miner *miner;
    const char *wanted;
    struct Place {
        uint8_t traits;
        bool known, reached;
        BlockPos from;
    } * places;
} Search;

static struct Place *place_at(const Search *search, BlockPos cell) {
    BlockPos at = block_minus(cell, search->miner->corner);
    struct Place *place = &search->places[(at.y * EDGE + at.z) * EDGE + at.x];
    if (!place->known) {
        place->known = true;
        place->traits = (uint8_t)traits_of(search->miner, cell, search->wanted);
    }
    return place;
}

/* 0 if it cannot be taken. */
static int cost_of_step(const Search *search, BlockPos from, BlockPos to, bool *finds) {
    BlockPos corner = search->miner->corner, cells[3];
    if (!is_inside(to, above(corner, 1), block_plus(corner, AT(EDGE - 1, HEIGHT - 4, EDGE - 1))) ||
        !(place_at(search, above(to, -1))->traits & IS_FLOOR)) {
        return 0;
    }
    /* The way must not lead under the floor that it came by. */
    BlockPos earlier = place_at(search, from)->from;
    if (earlier.x == to.x && earlier.z == to.z) {
        return 0;
    }
    int cost = 1;
    *finds = false;
    for (int i = cells_to_clear(from, to, cells) - 1; i >= 0; i--) {
        unsigned traits = place_at(search, cells[i])->traits;
        if (!(traits & (IS_AIR | IS_DIGGABLE))) {
            return 0;
        }
        cost += traits & IS_AIR ? 0 : DIG_COST;
        *finds |= (traits & IS_WANTED) != 0;
    }
    return cost;
}

/* The cheapest way to `goal`, or through a wanted block, from its end back. Steps wait in a ring of
 * lists by their cost. */
static Route plan(const Miner *miner, BlockPos goal, const char *wanted) {
    typedef struct {
        BlockPos from, to;
        bool finds;
    } Step;
    ARRAY(Step) ring[COSTS] = {0};
    Search search = {miner, wanted, memory_zeroed(CELLS, sizeof *search.places)};
    BlockPos start = miner_feet(miner);
    Route route = {0};
    ARRAY_PUSH(&ring[0], (Step){start, start});
    for (int cost = 0, waiting = 1; waiting && !route.count; waiting--) {
        while (!ring[cost % COSTS].count) {
            cost++;
        }
        Step step = ring[cost % COSTS].items[--ring[cost % COSTS].count];
        struct Place *place = place_at(&search, step.to);
        if (place->reached) {
            continue;
        }
        place->reached = true;
        place->from = step.from;
        bool ends = step.finds || block_same(step.to, goal);
        for (BlockPos at = step.to; ends && !block_same(at, start);) {
            ARRAY_PUSH(&route, at);
            at = place_at(&search, at)->from;
        }
        for (int i = 0; i < 12; i++) {
            Step next = {step.to, above(block_plus(step.to, face_steps[i % 4]), i / 4 - 1)};
            int more = cost_of_step(&search, next.from, next.to, &next.finds);
            if (more && !place_at(&search, next.to)->reached) {
                ARRAY_PUSH(&ring[(cost + more) % COSTS], next);
                waiting++;
            }
        }
    }
    for (int i = 0; i < COSTS; i++) {
        ARRAY_FREE(&ring[i]);
    }
    free(search.places);
    if (!route.count) {
        fail_msg("there is no way to %s from %d %d %d", *wanted ? wanted : "the goal", XYZ(start));
    }
    return route;
}

/* It stops early if it has dug away a floor that lay ahead. */
static void travel(Miner *miner, BlockPos goal, const char *wanted) {
    Route route = plan(miner, goal, wanted);
    while (route.count && seen(miner, above(route.items[route.count - 1], -1))->collides) {
        BlockPos to = route.items[--route.count], cells[3];
        for (int i = 0, count = cells_to_clear(miner_feet(miner), to, cells); i < count; i++) {
            if (seen(miner, cells[i])->shape != SHAPE_NONE) {
                miner_dig(miner, cells[i]);
            }
        }
        miner_step(miner, to);
    }
    ARRAY_FREE(&route);
}

void miner_go(Miner *miner, BlockPos feet) {
    for (int tries = 0; !block_same(miner_feet(miner), feet); tries++) {
        assert_true(tries < 10);
        travel(miner, feet, "");
    }
}

/* Returns whether there was one, other than those under its feet. */
static bool dig_one_in_sight(Miner *miner, const char *wanted) {
    enum { WIDTH = 2 * SIGHT + 1 };
    for (int i = 0; i < WIDTH * WIDTH * WIDTH; i++) {
        BlockPos off = {i % WIDTH - SIGHT, SIGHT + 1 - i / WIDTH / WIDTH,
                        i / WIDTH % WIDTH - SIGHT};
        BlockPos cell = block_plus(miner_feet(miner), off);
        if ((off.x || off.z || off.y > 0) && traits_of(miner, cell, wanted) & IS_WANTED &&
            hamlet_aim_at(miner->actor->client, &(HamletAim){XYZ(cell), HAMLET_ANY_FACE}, false)) {
            miner_dig(miner, cell);
            return true;
        }
    }
    return false;
}

static int carried(const Miner *miner, const char *item) {
    int total = 0;
    for (int slot = 0; slot < INVENTORY_SLOTS; slot++) {
        HamletStack stack = actor_slot(miner->actor, slot);
        total += item_is(miner, stack.item, item) ? stack.count : 0;
    }
    return total;
}

void miner_gather(Miner *miner, const char *item, int count) {
    for (int tries = 0; carried(miner, item) < count; tries++) {
        assert_true(tries < 3 * count);
        if (!dig_one_in_sight(miner, item)) {
            travel(miner, AT(0, -1, 0), item);
        }
    }
}

static bool is_clearing(const Miner *miner, BlockPos low, BlockPos high) {
    for (BlockPos at = low; at.z <= high.z; at.z++) {
        for (at.x = low.x; at.x <= high.x; at.x++) {
            for (int up = -1; up < 4; up++) {
                const Block *block = seen(miner, above(at, up));
                if (up < 0 ? !block->hides
                           : block->shape != SHAPE_NONE && block->shape != SHAPE_CROSS) {
                    return false;
                }
            }
        }
    }
    return true;
}

BlockPos miner_find_clearing(const Miner *miner, BlockPos low, BlockPos high) {
    BlockPos best = {0}, feet = miner_feet(miner);
    int nearest = INT32_MAX;
    for (int i = 0; i < EDGE * EDGE * 17; i++) {
        BlockPos at =
            block_plus(miner->corner, AT(i % EDGE, feet.y - 8 + i / EDGE / EDGE, i / EDGE % EDGE));
        int distance = abs(at.x - feet.x) + abs(at.y - feet.y) + abs(at.z - feet.z);
        if (distance < nearest && is_clearing(miner, block_plus(at, low), block_plus(at, high))) {
            nearest = distance;
            best = at;
        }
    }
    assert_int_not_equal(nearest, INT32_MAX);
    return best;
}
