/* What players do. They act on a copy that may be stale, so some of it is refused. */
#include <math.h>

#include "tests/simulator/simulation.h"

enum { PENDING_MAX = 4, TRIES = 8 };

typedef struct {
    Visitor *visitor;
    HamletClient *client;
    uint64_t *random;
    BlockPos middle, feet;
} Turn;

static int block_at(const Turn *turn, BlockPos cell) {
    return hamlet_block(turn->client, cell.x, cell.y, cell.z);
}

static bool block_is(const Turn *turn, BlockPos cell, const char *name) {
    const char *text = hamlet_block_name(turn->client, block_at(turn, cell));
    return text && text_starts_with(text, name);
}

static bool is_in_machine(const Turn *turn, BlockPos cell) {
    HamletMachine machine;
    return hamlet_machine(turn->client, cell.x, cell.y, cell.z, &machine);
}

static BlockPos any_cell(const Turn *turn, BlockPos corner, BlockPos size) {
    corner.x += between(turn->random, 0, size.x - 1);
    corner.y += between(turn->random, 0, size.y - 1);
    corner.z += between(turn->random, 0, size.z - 1);
    return block_plus(turn->middle, corner);
}

static BlockPos cell_of_yard(const Turn *turn) {
    return any_cell(turn, (BlockPos){-4, 0, -4}, (BlockPos){8, between(turn->random, 1, 3), 8});
}

static BlockPos cell_of_cube(const Turn *turn, const Cube *cube) {
    return any_cell(turn, cube->corner, (BlockPos){cube->edge, cube->edge, cube->edge});
}

static bool aim_at(const Turn *turn, BlockPos cell, int face, bool placing, HamletAim *aim) {
    *aim = (HamletAim){cell.x, cell.y, cell.z, face};
    return hamlet_aim_at(turn->client, aim, placing);
}

/* One that is not empty, or -1. */
static int any_slot(const Turn *turn, int first, int count, int item) {
    int start = between(turn->random, 0, count - 1);
    for (int i = 0; i < count; i++) {
        int slot = first + (start + i) % count;
        HamletStack stack;
        if (hamlet_slot(turn->client, slot, &stack) && stack.count &&
            (item == ITEM_NONE || stack.item == item)) {
            return slot;
        }
    }
    return -1;
}

static bool hold(const Turn *turn, int item) {
    int slot = any_slot(turn, 0, INVENTORY_SLOTS, item);
    if (slot >= HOTBAR_SLOTS) {
        int to = between(turn->random, 0, HOTBAR_SLOTS - 1);
        visitor_expect(turn->visitor, hamlet_move(turn->client, slot, to, 0), ACT_MOVE);
        slot = to;
    }
    return slot >= 0 && hamlet_select(turn->client, slot);
}

bool visitor_hold(Simulation *run, Visitor *visitor, const char *item) {
    return hold(&(Turn){visitor, visitor->client, &run->random},
                hamlet_item_named(visitor->client, item));
}

/* Each deed returns false if it found nothing to do. */

static bool dig_at(const Turn *turn, BlockPos cell) {
    HamletAim aim;
    if (block_at(turn, cell) <= 0 || !aim_at(turn, cell, HAMLET_ANY_FACE, false, &aim)) {
        return false;
    }
    hold(turn, hamlet_item_named(turn->client, "lasting_pickaxe"));
    visitor_expect(turn->visitor, hamlet_dig(turn->client, &aim),
                   is_in_machine(turn, cell) ? ACT_BREAK_MACHINE : ACT_DIG);
    return true;
}

static bool dig(const Turn *turn) {
    BlockPos cell = cell_of_yard(turn);
    cell.y -= one_in(turn->random, 20);
    return dig_at(turn, cell);
}

static bool break_machine(const Turn *turn) {
    BlockPos cell = cell_of_cube(turn, &ANY_OF(turn->random, cubes));
    return is_in_machine(turn, cell) && dig_at(turn, cell);
}

static bool place_at(const Turn *turn, BlockPos cell, const char *name) {
    HamletAim aim;
    if (!(block_at(turn, cell) == BLOCK_AIR || block_is(turn, cell, "water")) ||
        !aim_at(turn, cell, HAMLET_ANY_FACE, true, &aim)) {
        return false;
    }
    int block = hamlet_block_named(turn->client, name);
    if (!hold(turn, hamlet_block_item(turn->client, block))) {
        return false;
    }
    visitor_expect(turn->visitor, hamlet_place(turn->client, &aim, block), ACT_PLACE);
    return true;
}

static bool place(const Turn *turn) {
    static const char *const blocks[] = {"dirt",
                                         "planks",
                                         "chest",
                                         "hopper",
                                         "hopper[facing=east]",
                                         "hopper[facing=north]",
                                         "conveyor[facing=west]",
                                         "workbench",
                                         "sand",
                                         "sand",
                                         "bean",
                                         "sprout",
                                         "sign"};
    BlockPos cell = cell_of_yard(turn);
    return place_at(turn, cell, ANY_OF(turn->random, blocks));
}

static bool use_bucket(const Turn *turn) {
    BlockPos cell = block_plus(turn->middle, (BlockPos)SPRING);
    bool fills = block_at(turn, cell) == hamlet_block_named(turn->client, "water");
    int item = hamlet_item_named(turn->client, fills ? "bucket" : "water_bucket");
    HamletAim aim;
    if ((!fills && block_at(turn, cell) != BLOCK_AIR) ||
        !aim_at(turn, cell, HAMLET_ANY_FACE, true, &aim) || !hold(turn, item)) {
        return false;
    }
    visitor_expect(
        turn->visitor,
        fills ? hamlet_apply(turn->client, &aim, item)
              : hamlet_place(turn->client, &aim, hamlet_block_named(turn->client, "water")),
        ACT_BUCKET);
    return true;
}

static bool mend_machine(const Turn *turn) {
    const Cube *cube = &ANY_OF(turn->random, cubes);
    return place_at(turn, cell_of_cube(turn, cube), cube->brick);
}

static bool strike(const Turn *turn, BlockPos cell, int face) {
    HamletAim aim;
    if (!aim_at(turn, cell, face, false, &aim) ||
        !hold(turn, hamlet_item_named(turn->client, "lasting_hammer"))) {
        return false;
    }
    visitor_expect(turn->visitor, hamlet_hammer(turn->client, &aim), ACT_TURN);
    return true;
}

/* Both triggers are in the second layer, and in the second column of a side. */
static bool form_machine(const Turn *turn) {
    const Cube *cube = &ANY_OF(turn->random, cubes);
    int last = cube->edge - 1, side = between(turn->random, FACE_NORTH, FACE_WEST);
    const BlockPos triggers[] = {{last - 1, 1, 0}, {last, 1, last - 1}, {1, 1, last}, {0, 1, 1}};
    BlockPos cell = block_plus(block_plus(turn->middle, cube->corner), triggers[side]);
    return block_is(turn, cell, cube->brick) && !is_in_machine(turn, cell) &&
           strike(turn, cell, side);
}

static bool turn_or_switch(const Turn *turn) {
    BlockPos cell = cell_of_yard(turn);
    return (is_in_machine(turn, cell) || block_is(turn, cell, "hopper")) &&
           strike(turn, cell, HAMLET_ANY_FACE);
}

static bool write_sign(const Turn *turn) {
    static const char *const texts[] = {"Mill", "Keep\nout", "Mühle"};
    BlockPos cell = one_in(turn->random, 4) ? block_plus(turn->middle, (BlockPos){3, 0, -2})
                                            : cell_of_yard(turn);
    const char *text = ANY_OF(turn->random, texts);
    HamletSign sign;
    HamletAim aim;
    if (!hamlet_sign(turn->client, cell.x, cell.y, cell.z, &sign) ||
        !aim_at(turn, cell, HAMLET_ANY_FACE, false, &aim)) {
        return false;
    }
    /* Each text is new, since writing the same again changes nothing. */
    char line[64];
    text_print(line, sizeof line, "%s %d", text, between(turn->random, 0, INT32_MAX - 1));
    visitor_expect(turn->visitor, hamlet_write_sign(turn->client, &aim, line), ACT_WRITE);
    return true;
}

static bool open_window(const Turn *turn) {
    BlockPos cell = cell_of_yard(turn);
    HamletAim aim;
    return (is_in_machine(turn, cell) || block_is(turn, cell, "chest") ||
            block_is(turn, cell, "hopper")) &&
           aim_at(turn, cell, HAMLET_ANY_FACE, false, &aim) && hamlet_use(turn->client, &aim);
}

static bool use_window(const Turn *turn) {
    HamletWindow window;
    if (!hamlet_window(turn->client, &window)) {
        return open_window(turn);
    }
    if (one_in(turn->random, 12)) {
        return hamlet_close_window(turn->client);
    }
    int from = one_in(turn->random, 2) ? any_slot(turn, 0, INVENTORY_SLOTS, ITEM_NONE)
                                       : any_slot(turn, INVENTORY_SLOTS, window.slots, ITEM_NONE);
    int to =
        one_in(turn->random, 4) ? between(turn->random, 0, INVENTORY_SLOTS + window.slots - 1) : -1;
    if (from >= 0) {
        visitor_expect(turn->visitor,
                       hamlet_move(turn->client, from, to, between(turn->random, 0, 8)),
                       ACT_MOVE_IN_WINDOW);
    }
    return from >= 0;
}

static bool craft(const Turn *turn) {
    static const char *const recipes[] = {"planks", "planks", "stick", "workbench", "chest"};
    visitor_expect(turn->visitor, hamlet_craft(turn->client, ANY_OF(turn->random, recipes), 1),
                   ACT_CRAFT);
    return true;
}

static bool drop(const Turn *turn) {
    int slot = any_slot(turn, 0, INVENTORY_SLOTS, ITEM_NONE);
    if (slot >= 0) {
        visitor_expect(turn->visitor, hamlet_drop(turn->client, slot, between(turn->random, 0, 3)),
                       ACT_DROP);
    }
    return slot >= 0;
}

static bool change_armour(const Turn *turn) {
    int slot =
        any_slot(turn, 0, INVENTORY_SLOTS, hamlet_item_named(turn->client, "lasting_helmet"));
    visitor_expect(turn->visitor,
                   slot >= 0 && !one_in(turn->random, 3)
                       ? hamlet_wear(turn->client, slot)
                       : hamlet_take_off(turn->client, HAMLET_HEAD, -1),
                   ACT_WEAR);
    return true;
}

/* Every one in sight, whoever's it is. */
static bool open_graves(const Turn *turn) {
    int stone = hamlet_block_named(turn->client, "gravestone");
    for (int i = 0; i < 12 * 12 * 6; i++) {
        BlockPos cell =
            block_plus(turn->middle, (BlockPos){i % 12 - 6, i / 144 - 1, i / 12 % 12 - 6});
        HamletAim aim;
        if (block_at(turn, cell) == stone && aim_at(turn, cell, HAMLET_ANY_FACE, false, &aim)) {
            visitor_expect(turn->visitor, hamlet_use(turn->client, &aim), ACT_OPEN_GRAVE);
        }
    }
    return true;
}

/* Always toward a place in the yard, so nobody strays from it. */
static bool walk(const Turn *turn) {
    static const int gaits[] = {0, HAMLET_JUMP, HAMLET_JUMP, HAMLET_SPRINT};
    BlockPos way = block_minus(any_cell(turn, (BlockPos){-YARD_RADIUS, 0, -YARD_RADIUS},
                                        (BlockPos){2 * YARD_RADIUS, 1, 2 * YARD_RADIUS}),
                               turn->feet);
    turn->visitor->yaw = round(atan2(way.x, -way.z) * 180 / M_PI);
    turn->visitor->buttons = HAMLET_FORWARD | ANY_OF(turn->random, gaits);
    turn->visitor->steps_left = MIN_OF(12, 3 * MAX_OF(abs(way.x), abs(way.z)));
    return true;
}

void play(Simulation *run, Visitor *visitor) {
    static bool (*const deeds[])(const Turn *) = {
        dig,          dig,          dig,          place,         break_machine, mend_machine,
        mend_machine, mend_machine, form_machine, form_machine,  form_machine,  turn_or_switch,
        use_window,   use_window,   use_window,   use_window,    craft,         drop,
        walk,         place,        use_bucket,   change_armour, open_graves,   open_graves,
        write_sign};
    visitor->steps_left -= visitor->steps_left > 0;
    hamlet_step(visitor->client, visitor->steps_left ? visitor->buttons : 0, visitor->yaw, 0);
    HamletMotion motion;
    hamlet_motion(visitor->client, &motion);
    Turn turn = {
        visitor, visitor->client, &run->random,
        .feet = {(int32_t)floor(motion.feet[0]), GROUND_Y, (int32_t)floor(motion.feet[2])}};
    turn.middle = yard_middles[abs(turn.feet.x - yard_middles[1].x) < 100];
    if (block_at(&turn, turn.feet) < 0 || visitor->pending.count >= PENDING_MAX ||
        one_in(&run->random, 2)) {
        return;
    }
    if (one_in(&run->random, 4) && herding_play(run, visitor)) {
        return;
    }
    bool (*deed)(const Turn *) = ANY_OF(&run->random, deeds);
    for (int tries = 0; tries < TRIES && !deed(&turn); tries++) {
    }
}
