#include "server/game/windows.h"

#include "protocol/motion/ray.h"
#include "server/game/areas.h"
#include "server/game/history.h"
#include "server/game/inventory.h"
#include "server/game/stations.h"
#include "server/game/work.h"

/* The look that opened it comes first: it may go through a gap that no other ray finds. */
static bool sees_part(const Game *game, const Player *player) {
    Vector eye = eye_position(player->motion.feet);
    RayHit hit;
    return (ray_cast(&game->space, eye, player->window.look, &hit) &&
            block_same(hit.cell, player->window.part)) ||
           cell_in_sight(&game->space, eye, player->window.part);
}

/* Closes a window that may no longer be open. */
static bool window_holder(const Game *game, Player *player, Holder *holder) {
    Window *window = &player->window;
    bool open = window->station && !player->held && sees_part(game, player) &&
                holder_at(game, window->part, holder) && holder->station &&
                holder->station->serial == window->station &&
                !areas_check_block(game, player->account, window->part).error[0];
    window->station = open ? window->station : 0;
    return open;
}

void window_open(Game *game, Player *player, Holder *holder, BlockPos part, Look look) {
    bool is_new = !holder->station;
    holder_open(game, holder);
    if (is_new) {
        stations_changed(game, holder);
    }
    player->window.part = part;
    player->window.look = look;
    player->window.station = holder->station->serial;
}

VerdictMessage window_close(Game *game, Player *player, const Message *request) {
    (void)game;
    (void)request;
    player->window.station = 0;
    return verdict_ok();
}

static void describe(const Game *game, const Holder *holder, WindowMessage *window,
                     Buffer *scratch) {
    const StationRow *row = &holder->station->row;
    const Recipe *recipe = work_recipe(holder);
    scratch->size = 0;
    stacks_encode(row->slots, (size_t)row->slot_count, scratch);
    *window = (WindowMessage){row->position.x,
                              row->position.y,
                              row->position.z,
                              recipe ? work_ticks_left(game, holder) : 0,
                              recipe ? recipe->ticks : 0,
                              row->fuel_ticks,
                              buffer_bytes(scratch),
                              .open = true,
                              .works = holder->kind && holder->kind->works,
                              .inert = !holder->kind};
    text_print(window->name, sizeof window->name, "%s", holder_name(game, holder));
    text_print(window->recipe, sizeof window->recipe, "%s", recipe ? recipe->name : "");
}

void window_tell(Game *game, Player *player, Buffer *scratch) {
    Window *window = &player->window;
    Holder holder;
    bool open = window_holder(game, player, &holder);
    uint64_t revision = open ? holder.station->revision : 0;
    if (window->told_station == window->station && window->told_revision == revision) {
        return;
    }
    window->told_station = window->station;
    window->told_revision = revision;
    Message message = {MESSAGE_WINDOW};
    if (open) {
        describe(game, &holder, &message.window, scratch);
    }
    outbox_send(player->outbox, &message);
}

typedef struct {
    Game *game;
    Account *account;
    Holder holder;
    int slot_count; /* with the window's */
} Move;

static Stack *stack_at(const Move *move, int slot) {
    return slot < INVENTORY_SLOTS ? &move->account->row.slots[slot]
                                  : &move->holder.station->row.slots[slot - INVENTORY_SLOTS];
}

static bool accepts(const Move *move, int slot, ItemId item) {
    return slot < INVENTORY_SLOTS ||
           holder_accepts(move->game, &move->holder, slot - INVENTORY_SLOTS, item);
}

/* To the other side; without a window, between the hotbar and the rest. Returns how many stay. */
static int move_across(const Move *move, int from, Stack moving) {
    if (from < INVENTORY_SLOTS && move->slot_count > INVENTORY_SLOTS) {
        return holder_insert(move->game, &move->holder, moving, FEED_BY_HAND);
    }
    Slots slots = inventory_slots(move->game, move->account);
    if (from < HOTBAR_SLOTS) {
        slots = (Slots){slots.stacks + HOTBAR_SLOTS, INVENTORY_SLOTS - HOTBAR_SLOTS, slots.items};
    } else if (from < INVENTORY_SLOTS) {
        slots.count = HOTBAR_SLOTS;
    }
    return (int)slots_add(slots, moving.item, moving.wear, moving.count);
}

/* Returns whether anything moved. A whole stack swaps places with one of another kind. */
static bool move_stack(const Move *move, int from, int to, int count) {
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
    Slots one = {target, 1, &move->game->content->items};
    return stack_take(source,
                      moving.count - (int)slots_add(one, moving.item, moving.wear, moving.count))
               .count > 0;
}

VerdictMessage window_move(Game *game, Player *player, const Message *request) {
    Move move = {game, player->account, .slot_count = INVENTORY_SLOTS};
    int from = (int)request->items.from, to = (int)request->items.to;
    bool was_open = player->window.station, open = window_holder(game, player, &move.holder);
    move.slot_count += open ? move.holder.station->row.slot_count : 0;
    if (MAX_OF(from, to) >= move.slot_count || (was_open && !open && to < 0)) {
        return verdict_refusal("no_window",
                               open ? "the window has no such slot" : "no window is open");
    }
    if (stack_at(&move, from)->count == 0) {
        return verdict_refusal("no_item", "slot %d is empty", from);
    }
    const char *name = game->content->items.items[stack_at(&move, from)->item].name;
    StationRow before = open ? move.holder.station->row : (StationRow){0};
    if (!move_stack(&move, from, to, (int)request->items.count)) {
        return verdict_refusal("no_room", "%s does not go there, or there is no room for it", name);
    }
    inventory_changed(game, player->account);
    if (open) {
        history_note_slots(game, &before, &move.holder.station->row);
        stations_changed(game, &move.holder);
    }
    return verdict_changed();
}
