#include "server/game/machines/windows.h"

#include "protocol/motion/ray.h"
#include "server/access/areas.h"
#include "server/game/items/inventory.h"
#include "server/game/machines/guarding.h"
#include "server/game/machines/waking.h"

typedef struct {
    uint64_t station; /* its serial; 0 if none is open */
    BlockPos part;    /* that was used to open it */
    Look look;        /* that opened it */
} Window;

static const Component window_component = {sizeof(Window)};

static Window *window_of(Player *player) {
    return entity_component(&player->entity, &window_component);
}

/* The look that opened it comes first: it may go through a gap that no other ray finds. */
static bool sees_part(const Sim *sim, const Player *player, const Window *window) {
    Vector eye = eye_position(player->entity.motion.feet);
    RayHit hit;
    return (ray_cast(&sim->space, eye, window->look, &hit) && block_same(hit.cell, window->part)) ||
           cell_in_sight(&sim->space, eye, window->part);
}

bool window_container(const Sim *sim, Player *player, Container *container) {
    Window *window = entity_find_component(&player->entity, &window_component);
    if (!window) {
        return false;
    }
    bool open =
        window->station && !player->held && sees_part(sim, player, window) &&
        container_at(sim, window->part, container) && container->station &&
        container->station->serial == window->station &&
        areas_allow(sim, player->account, window->part, areas_right_to_use(sim, window->part));
    window->station = open ? window->station : 0;
    return open;
}

void window_open(Sim *sim, Player *player, Container *container, BlockPos part, Look look) {
    bool is_new = !container->station;
    container_open(sim, container);
    if (is_new) {
        station_changed(sim, container);
    }
    *window_of(player) = (Window){container->station->serial, part, look};
}

void window_close(Player *player) {
    window_of(player)->station = 0;
}

/* It is tried on copies. */
typedef struct {
    Sim *sim;
    Inventory inventory;
    Container container;
    int slot_count; /* with the window's */
} Move;

static Stack *stack_at(Move *move, int slot) {
    return slot < INVENTORY_SLOTS ? &move->inventory.slots[slot]
                                  : &move->container.station->row.slots[slot - INVENTORY_SLOTS];
}

static bool accepts(const Move *move, int slot, ItemId item) {
    return slot < INVENTORY_SLOTS ||
           container_accepts(move->sim, &move->container, slot - INVENTORY_SLOTS, item);
}

/* To the other side; without a window, between the hotbar and the rest. Returns how many stay. */
static int move_across(Move *move, int from, Stack moving) {
    if (from < INVENTORY_SLOTS && move->slot_count > INVENTORY_SLOTS) {
        return container_insert(move->sim, &move->container, moving, FEED_BY_HAND);
    }
    Slots slots = {move->inventory.slots, INVENTORY_SLOTS, &move->sim->content->items};
    if (from < HOTBAR_SLOTS) {
        slots = (Slots){slots.stacks + HOTBAR_SLOTS, INVENTORY_SLOTS - HOTBAR_SLOTS, slots.items};
    } else if (from < INVENTORY_SLOTS) {
        slots.count = HOTBAR_SLOTS;
    }
    return (int)slots_add(slots, moving.item, moving.wear, moving.count);
}

/* Returns whether anything moved. A whole stack swaps places with one of another kind. */
static bool move_stack(Move *move, int from, int to, int count) {
    Stack *source = stack_at(move, from), moving = *source;
    moving.count = (uint16_t)MIN_OF(moving.count, count ? count : STACK_MAX);
    if (to < 0) {
        return stack_take(source, moving.count - move_across(move, from, moving)).count > 0;
    }
    Stack *target = stack_at(move, to);
    if (from == to || !accepts(move, to, moving.item)) {
        return false;
    }
    if (target->count && (target->item != moving.item || target->wear != moving.wear)) {
        bool swaps = moving.count == source->count && accepts(move, from, target->item);
        if (swaps) {
            *source = *target;
            *target = moving;
        }
        return swaps;
    }
    Slots one = {target, 1, &move->sim->content->items};
    return stack_take(source,
                      moving.count - (int)slots_add(one, moving.item, moving.wear, moving.count))
               .count > 0;
}

Verdict window_move(Sim *sim, Player *player, int from, int to, int count) {
    bool was_open = window_of(player)->station;
    Verdict refusal;
    if (events_are_heard(sim, EVENT_OPEN) && window_container(sim, player, &(Container){0}) &&
        (to < 0 || MAX_OF(from, to) >= INVENTORY_SLOTS) &&
        !container_ask(sim, window_of(player)->part, player->account->id, "move", &refusal)) {
        window_close(player);
        return refusal;
    }
    Move move = {sim, player->account->inventory, .slot_count = INVENTORY_SLOTS};
    bool open = window_container(sim, player, &move.container);
    Station *station = open ? move.container.station : NULL, copy = open ? *station : (Station){0};
    move.container.station = &copy;
    move.slot_count += copy.row.slot_count;
    if (MAX_OF(from, to) >= move.slot_count || (was_open && !open && to < 0)) {
        return verdict_refusal("no_window",
                               open ? "the window has no such slot" : "no window is open");
    }
    if (stack_at(&move, from)->count == 0) {
        return verdict_refusal("no_item", "slot %d is empty", from);
    }
    const char *name = sim->content->items.items[stack_at(&move, from)->item].name;
    if (!move_stack(&move, from, to, count)) {
        return verdict_refusal("no_room", "%s does not go there, or there is no room for it", name);
    }
    Change change = {sim, by_hand_of(player)};
    inventory_plan(&change, player->account, move.inventory.slots);
    if (station) {
        change_set_slots(&change, (SlotsOwner){.station = station->row.position},
                         station->row.slots, copy.row.slots, copy.row.slot_count);
    }
    return change_commit(&change, &refusal) ? verdict_changed() : refusal;
}
