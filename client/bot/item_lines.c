/* Lines about the inventory and the open window. */
#include <math.h>

#include "client/bot/hands.h"
#include "client/bot/lines.h"
#include "protocol/voxel/coords.h"

enum { COUNT_MAX = 999, PILES_MAX = 1024 };

/* {name: count} */
static json_t *totals(const Bot *bot, int32_t first, int32_t count) {
    json_t *items = json_object();
    HamletStack stack;
    for (int32_t slot = first; slot < first + count && hamlet_slot(bot->client, slot, &stack);
         slot++) {
        const char *name = hamlet_item_name(bot->client, stack.item);
        if (stack.count) {
            object_put(
                items, name,
                json_integer(json_integer_value(json_object_get(items, name)) + stack.count));
        }
    }
    return items;
}

static json_t *stack_json(const Bot *bot, HamletStack stack) {
    HamletItem item;
    hamlet_item(bot->client, stack.item, &item);
    return json_pack("{s:s,s:i,s:o*}", "item", hamlet_item_name(bot->client, stack.item), "count",
                     stack.count, "uses_left",
                     item.uses ? json_integer(item.uses - stack.wear) : NULL);
}

/* By slot number, leaving out empty ones. */
static json_t *slots_json(const Bot *bot, int32_t first, int32_t count) {
    json_t *slots = json_object();
    HamletStack stack;
    for (int32_t slot = first; slot < first + count && hamlet_slot(bot->client, slot, &stack);
         slot++) {
        char number[16];
        text_print(number, sizeof number, "%d", slot);
        if (stack.count) {
            object_put(slots, number, stack_json(bot, stack));
        }
    }
    return slots;
}

static json_t *run_inventory(Bot *bot, const Arguments *given) {
    (void)given;
    json_t *failed = bot_sync(bot);
    HamletStatus status;
    hamlet_status(bot->client, &status);
    return failed
               ? failed
               : success(json_pack(
                     "{s:o,s:o,s:i,s:s}", "items", totals(bot, 0, HAMLET_INVENTORY_SLOTS), "slots",
                     slots_json(bot, 0, HAMLET_INVENTORY_SLOTS), "selected", status.selected,
                     "mode", status.mode == HAMLET_SURVIVAL ? "survival" : "creative"));
}

/* Returns NULL, or the failure. */
static json_t *fresh_window(Bot *bot, HamletWindow *window) {
    json_t *failed = bot_sync(bot);
    bool open = hamlet_window(bot->client, window);
    return failed || open ? failed : failure("no_window", "no window is open");
}

json_t *run_window(Bot *bot, const Arguments *given) {
    (void)given;
    HamletWindow window;
    json_t *failed = fresh_window(bot, &window);
    if (failed) {
        return failed;
    }
    json_t *reply = success(json_pack("{s:s,s:o,s:o,s:i,s:b}", "name", window.name, "items",
                                      totals(bot, HAMLET_INVENTORY_SLOTS, window.slots), "slots",
                                      slots_json(bot, HAMLET_INVENTORY_SLOTS, window.slots), "size",
                                      window.slots, "inert", window.inert));
    if (window.works) {
        object_put(reply, "input",
                   totals(bot, HAMLET_INVENTORY_SLOTS, HAMLET_FUEL_SLOT - HAMLET_INVENTORY_SLOTS));
        object_put(reply, "fuel", totals(bot, HAMLET_FUEL_SLOT, 1));
        object_put(reply, "output", totals(bot, HAMLET_FUEL_SLOT + 1, window.slots));
        object_put(reply, "recipe", json_string(window.recipe));
        object_put(reply, "ticks", json_integer(window.ticks));
        object_put(reply, "ticks_left", json_integer(window.ticks_left));
    }
    return reply;
}

static json_t *run_close(Bot *bot, const Arguments *given) {
    (void)given;
    return plain_outcome(bot, hamlet_close_window(bot->client));
}

static json_t *run_move(Bot *bot, const Arguments *given) {
    return plain_outcome(
        bot, hamlet_move(bot->client, given->whole[0], given->whole[1], given->whole[2]));
}

static int32_t count_in(const Bot *bot, int32_t item, int32_t first, int32_t end) {
    int32_t total = 0;
    HamletStack stack;
    for (int32_t slot = first; slot < end && hamlet_slot(bot->client, slot, &stack); slot++) {
        total += stack.item == item ? stack.count : 0;
    }
    return total;
}

typedef enum { SEND_TO_WINDOW, SEND_TO_FUEL, SEND_TO_INVENTORY, SEND_TO_GROUND } Destination;

/* Sends COUNT of ITEM, or all, a stack at a time. It is a success if any moved. */
static json_t *send_items(Bot *bot, const Arguments *given, Destination to) {
    HamletWindow window;
    json_t *failed = to == SEND_TO_GROUND ? bot_sync(bot) : fresh_window(bot, &window);
    int32_t item = hamlet_item_named(bot->client, given->text[0]), moved = 0;
    int32_t wanted = *given->text[1] ? given->whole[1] : INT32_MAX;
    int32_t first = to == SEND_TO_INVENTORY ? HAMLET_INVENTORY_SLOTS : 0;
    int32_t end = to == SEND_TO_INVENTORY ? 4 * HAMLET_INVENTORY_SLOTS : HAMLET_INVENTORY_SLOTS;
    if (!failed && wanted < 1) {
        return failure("usage", "COUNT is 1 or more");
    }
    if (!failed && to == SEND_TO_FUEL && !window.works) {
        return failure("no_fuel_slot", "the %s has no fuel slot", window.name);
    }
    /* From the last slot back, so that results are taken before ingredients. */
    for (int32_t slot = end - 1; slot >= first && !failed && moved < wanted; slot--) {
        if (slot_with(bot, item, slot, slot + 1) >= 0) {
            int32_t count = MIN_OF(wanted - moved, COUNT_MAX),
                    before = count_in(bot, item, 0, HAMLET_INVENTORY_SLOTS);
            failed = bot_await(bot, to == SEND_TO_GROUND
                                        ? hamlet_drop(bot->client, slot, count)
                                        : hamlet_move(bot->client, slot,
                                                      to == SEND_TO_FUEL ? HAMLET_FUEL_SLOT : -1,
                                                      count));
            moved += abs(count_in(bot, item, 0, HAMLET_INVENTORY_SLOTS) - before);
        }
    }
    if (moved == 0) {
        return failed ? failed : failure("no_item", "there is no %.80s there", given->text[0]);
    }
    json_decref(failed);
    return success(json_pack("{s:i}", "moved", moved));
}

static json_t *run_put(Bot *bot, const Arguments *given) {
    return send_items(bot, given, SEND_TO_WINDOW);
}

static json_t *run_fuel(Bot *bot, const Arguments *given) {
    return send_items(bot, given, SEND_TO_FUEL);
}

static json_t *run_take(Bot *bot, const Arguments *given) {
    return send_items(bot, given, SEND_TO_INVENTORY);
}

static json_t *run_drop(Bot *bot, const Arguments *given) {
    return send_items(bot, given, SEND_TO_GROUND);
}

static json_t *run_hold(Bot *bot, const Arguments *given) {
    json_t *failed = bot_sync(bot);
    int32_t slot =
        slot_with(bot, hamlet_item_named(bot->client, given->text[0]), 0, HAMLET_INVENTORY_SLOTS);
    if (failed || slot < 0) {
        return failed ? failed : failure("no_item", "the bot has no %.80s", given->text[0]);
    }
    bot_hold_slot(bot, slot);
    return run_inventory(bot, given);
}

static json_t *run_craft(Bot *bot, const Arguments *given) {
    int32_t times = *given->text[1] ? given->whole[1] : 1;
    return times < 1 || times > COUNT_MAX
               ? failure("usage", "TIMES is 1 to %d", COUNT_MAX)
               : plain_outcome(bot, hamlet_craft(bot->client, given->text[0], times));
}

static json_t *run_ground(Bot *bot, const Arguments *given) {
    (void)given;
    json_t *failed = bot_sync(bot);
    if (failed) {
        return failed;
    }
    HamletMotion motion;
    hamlet_motion(bot->client, &motion);
    ChunkPos centre = chunk_containing(
        (BlockPos){(int32_t)floor(motion.feet[0]), 0, (int32_t)floor(motion.feet[2])});
    json_t *list = json_array();
    for (int i = 0; i < NEIGHBOURHOOD; i++) {
        HamletPile piles[PILES_MAX];
        ChunkPos chunk = chunk_neighbour(centre, i);
        int32_t count = hamlet_piles(bot->client, chunk.x, chunk.z, piles, PILES_MAX);
        for (const HamletPile *pile = piles; pile < piles + MIN_OF(count, PILES_MAX); pile++) {
            json_t *entry = memory_checked(stack_json(bot, pile->stack));
            object_put(entry, "pos", json_pack("[i,i,i]", pile->x, pile->y, pile->z));
            list_add(list, entry);
        }
    }
    return success(json_pack("{s:o}", "piles", list));
}

static json_t *run_vitals(Bot *bot, const Arguments *given) {
    (void)given;
    json_t *failed = bot_sync(bot);
    if (failed) {
        return failed;
    }
    HamletVitals vitals;
    hamlet_vitals(bot->client, &vitals);
    json_t *worn = json_array();
    for (int part = 0; part < HAMLET_ARMOUR_SLOTS; part++) {
        if (vitals.worn[part].count) {
            list_add(worn, stack_json(bot, vitals.worn[part]));
        }
    }
    return success(json_pack("{s:b,s:i,s:i,s:i,s:i,s:i,s:o}", "mortal", vitals.is_mortal, "health",
                             vitals.health, "food", vitals.food, "air", vitals.air, "armour",
                             vitals.armour, "deaths", vitals.deaths, "worn", worn));
}

static json_t *use_slot(Bot *bot, const Arguments *given, int64_t (*use)(HamletClient *, int32_t)) {
    json_t *failed = bot_sync(bot);
    int32_t item = hamlet_item_named(bot->client, given->text[0]);
    int32_t slot = slot_with(bot, item, 0, HAMLET_INVENTORY_SLOTS);
    if (failed || slot < 0) {
        return failed ? failed : failure("no_item", "the bot has no %.80s", given->text[0]);
    }
    failed = bot_await(bot, use(bot->client, slot));
    return failed ? failed : run_vitals(bot, given);
}

static json_t *run_eat(Bot *bot, const Arguments *given) {
    return use_slot(bot, given, hamlet_eat);
}

static json_t *run_wear(Bot *bot, const Arguments *given) {
    return use_slot(bot, given, hamlet_wear);
}

static json_t *run_unwear(Bot *bot, const Arguments *given) {
    json_t *failed = bot_sync(bot);
    HamletVitals vitals;
    hamlet_vitals(bot->client, &vitals);
    int32_t item = hamlet_item_named(bot->client, given->text[0]);
    int32_t part = hamlet_item_worn_on(bot->client, item);
    if (failed || part < 0 || vitals.worn[part].item != item) {
        return failed ? failed : failure("no_item", "the bot wears no %.80s", given->text[0]);
    }
    failed = bot_await(bot, hamlet_take_off(bot->client, part, -1));
    return failed ? failed : run_vitals(bot, given);
}

const Line item_lines[] = {
    {"inventory", "", "", run_inventory, "What the player carries"},
    {"hold", "ITEM", "t", run_hold, "Take an item in hand"},
    {"craft", "RECIPE [TIMES]", "t?w", run_craft, "Craft from the inventory"},
    {"window", "", "", run_window, "What the open chest or machine holds"},
    {"put", "ITEM [COUNT]", "t?w", run_put, "Move items into the window"},
    {"fuel", "ITEM [COUNT]", "t?w", run_fuel, "Move items into its fuel slot"},
    {"take", "ITEM [COUNT]", "t?w", run_take, "Move items out of it"},
    {"move", "FROM TO [COUNT]", "ww?w", run_move, "Between slots; the window's start at 36"},
    {"close", "", "", run_close, "Close the window"},
    {"drop", "ITEM [COUNT]", "t?w", run_drop, "Put items on the ground"},
    {"ground", "", "", run_ground, "The items that lie nearby"},
    {"vitals", "", "", run_vitals, "Health, food, air and armour"},
    {"eat", "ITEM", "t", run_eat, "Eat one"},
    {"wear", "ITEM", "t", run_wear, "Put on armour"},
    {"unwear", "ITEM", "t", run_unwear, "Take it off"},
    {0},
};
