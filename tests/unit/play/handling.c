#include "tests/unit/play/handling.h"

#include <math.h>

enum { WINDOW_END = INVENTORY_SLOTS + STATION_SLOTS_MAX };

static int32_t item_id(const Actor *actor, const char *name) {
    int32_t item = hamlet_item_named(actor->client, name);
    if (item == ITEM_NONE) {
        fail_msg("there is no item named %s", name);
    }
    return item;
}

HamletStack actor_slot(const Actor *actor, int slot) {
    HamletStack stack;
    return hamlet_slot(actor->client, slot, &stack) ? stack : (HamletStack){0};
}

static int first_with(const Actor *actor, const char *name, int first, int end) {
    int32_t item = item_id(actor, name);
    while (first < end && actor_slot(actor, first).item != item) {
        first++;
    }
    return first < end ? first : -1;
}

static int total_in(const Actor *actor, const char *name, int first, int end) {
    int32_t item = item_id(actor, name), total = 0;
    for (int slot = first; slot < end; slot++) {
        HamletStack stack = actor_slot(actor, slot);
        total += stack.item == item ? stack.count : 0;
    }
    return total;
}

int actor_slot_with(const Actor *actor, const char *item) {
    return first_with(actor, item, 0, INVENTORY_SLOTS);
}

int actor_count(const Actor *actor, const char *item) {
    return total_in(actor, item, 0, INVENTORY_SLOTS);
}

int actor_window_count(const Actor *actor, const char *item) {
    return total_in(actor, item, INVENTORY_SLOTS, WINDOW_END);
}

bool actor_has_window(const Actor *actor) {
    return hamlet_window(actor->client, &(HamletWindow){0});
}

int actor_ground_count(const Actor *actor, const char *item) {
    HamletMotion motion;
    hamlet_motion(actor->client, &motion);
    ChunkPos centre =
        chunk_containing(AT((int32_t)floor(motion.feet[0]), 0, (int32_t)floor(motion.feet[2])));
    int total = 0;
    for (int i = 0; i < NEIGHBOURHOOD; i++) {
        HamletPile piles[256];
        ChunkPos chunk = chunk_neighbour(centre, i);
        int count = hamlet_piles(actor->client, chunk.x, chunk.z, piles, COUNT_OF(piles));
        assert_in_range(count, 0, COUNT_OF(piles));
        for (int at = 0; at < count; at++) {
            total += piles[at].stack.item == item_id(actor, item) ? piles[at].stack.count : 0;
        }
    }
    return total;
}

void actor_hold(Actor *actor, const char *item) {
    HamletStatus status;
    hamlet_status(actor->client, &status);
    int slot = actor_slot_with(actor, item);
    if (slot < 0) {
        fail_msg("the player has no %s", item);
    } else if (slot >= HOTBAR_SLOTS) {
        assert_done(actor_move(actor, slot, status.selected, 0));
    } else if (slot != status.selected) {
        assert_done(actor_await(actor, hamlet_select(actor->client, slot)));
    }
}

void actor_give(Actor *actor, const char *item, int count) {
    rig_do(actor->rig, "give %s %s %d", actor->session->player->account->name, item, count);
    rig_ticks(actor->rig, 1);
    actor_hold(actor, item);
}

const char *actor_use(Actor *actor, BlockPos block) {
    HamletAim aim = {XYZ(block), HAMLET_ANY_FACE};
    hamlet_aim_at(actor->client, &aim, false);
    return actor_await(actor, hamlet_use(actor->client, &aim));
}

const char *actor_apply(Actor *actor, BlockPos block) {
    HamletAim aim = {XYZ(block), HAMLET_ANY_FACE};
    hamlet_aim_at(actor->client, &aim, false);
    int item = actor_slot(actor, actor->client->belongings.selected).item;
    return actor_await(actor, hamlet_apply(actor->client, &aim, item));
}

const char *actor_craft(Actor *actor, const char *recipe, int times) {
    return actor_await(actor, hamlet_craft(actor->client, recipe, times));
}

const char *actor_move(Actor *actor, int from, int to, int count) {
    return actor_await(actor, hamlet_move(actor->client, from, to, count));
}

const char *actor_put(Actor *actor, const char *item, int count) {
    return actor_move(actor, actor_slot_with(actor, item), -1, count);
}

const char *actor_fuel(Actor *actor, const char *item, int count) {
    return actor_move(actor, actor_slot_with(actor, item), HAMLET_FUEL_SLOT, count);
}

const char *actor_take(Actor *actor, const char *item, int count) {
    return actor_move(actor, first_with(actor, item, INVENTORY_SLOTS, WINDOW_END), -1, count);
}

const char *actor_drop(Actor *actor, const char *item, int count) {
    return actor_await(actor, hamlet_drop(actor->client, actor_slot_with(actor, item), count));
}
