/* A player's vitals, inventory and open window, as their client hears of them. */
#include "server/game/items/item_data.h"
#include "server/game/machines/windows.h"
#include "server/game/machines/work.h"
#include "server/game/vitals/armour.h"
#include "server/game/vitals/health.h"
#include "server/stream/chat.h"

enum { LOW_HEALTH = 6, LOW_FOOD = 6, LOW_AIR = 3 };

/* With their real wear. */
static void show_slots(const Sim *sim, const Stack *slots, int count, Stack *shown) {
    for (int i = 0; i < count; i++) {
        shown[i] = (Stack){slots[i].item, slots[i].count, (uint16_t)stack_wear(sim, slots[i])};
    }
}

static Bytes encode_slots(Hub *hub, const Stack *slots, int count) {
    Stack shown[STATION_SLOTS_MAX];
    show_slots(hub->sim, slots, count, shown);
    hub->scratch.size = 0;
    stacks_encode(shown, (size_t)count, &hub->scratch);
    return buffer_bytes(&hub->scratch);
}

static bool has_sunk_to(int64_t now, int64_t before, int mark) {
    return now <= mark && before > mark;
}

/* For a client that shows no hearts. */
static void warn_in_chat(const Player *player, VitalsMessage now, VitalsMessage before) {
    before = before.mortal ? before : (VitalsMessage){HEALTH_MAX, FOOD_MAX, AIR_MAX};
    if (has_sunk_to(now.health, before.health, LOW_HEALTH)) {
        chat_tell_if_room(player, "You are badly hurt. You heal while you are well fed: /eat, and "
                                  "/health shows how you are.");
    }
    if (has_sunk_to(now.food, before.food, 0)) {
        chat_tell_if_room(player, "You are starving. Type /eat to eat food that you carry.");
    } else if (has_sunk_to(now.food, before.food, LOW_FOOD)) {
        chat_tell_if_room(player, "You are hungry. Type /eat to eat food that you carry.");
    }
    if (has_sunk_to(now.air, before.air, LOW_AIR)) {
        chat_tell_if_room(player, "You are running out of air.");
    }
}

/* What is worn changes only with the inventory's revision, so call it before send_inventory. */
static void send_vitals(Session *session) {
    const Sim *sim = session->hub->sim;
    const Player *player = session->player;
    const Account *account = player->account;
    const Condition *condition = player_condition(player);
    Stack worn[ARMOUR_SLOTS];
    show_slots(sim, account->inventory.worn, ARMOUR_SLOTS, worn);
    VitalsMessage *told = &session->told_vitals;
    VitalsMessage now = {account_health(account),     account_food(account),
                         account_air(account),        .hurts = condition->hurts,
                         .deaths = condition->deaths, .mortal = player_is_mortal(sim, player)};
    if (now.health == told->health && now.food == told->food && now.air == told->air &&
        now.hurts == told->hurts && now.deaths == told->deaths && now.mortal == told->mortal &&
        (session->told_inventory == account->inventory.revision + 1 ||
         memcmp(worn, session->told_worn, sizeof session->told_worn) == 0)) {
        return;
    }
    if (now.mortal && !outbox_accepts(&session->outbox, MESSAGE_VITALS)) {
        warn_in_chat(player, now, *told);
    }
    *told = now;
    memcpy(session->told_worn, worn, sizeof session->told_worn);
    now.armour = armour_points(sim, account);
    now.worn = encode_slots(session->hub, worn, ARMOUR_SLOTS);
    outbox_send(&session->outbox, &(Message){MESSAGE_VITALS, .vitals = now});
}

static void send_inventory(Session *session) {
    const Account *account = session->player->account;
    const Inventory *inventory = &account->inventory;
    if (session->told_inventory != inventory->revision + 1) {
        session->told_inventory = inventory->revision + 1;
        Bytes slots = encode_slots(session->hub, inventory->slots, INVENTORY_SLOTS);
        /* A client flies only in creative mode, so a spectator's is told that. */
        Mode mode = player_may_fly(session->player) ? MODE_CREATIVE : account->mode;
        outbox_send(&session->outbox,
                    &(Message){MESSAGE_INVENTORY, .inventory = {mode, inventory->selected, slots}});
    }
}

static WindowMessage describe(Hub *hub, const Container *container) {
    const StationRow *row = &container->station->row;
    const Recipe *recipe = work_recipe(container);
    WindowMessage window = {row->position.x,
                            row->position.y,
                            row->position.z,
                            recipe ? work_ticks_left(hub->sim, container) : 0,
                            recipe ? recipe->ticks : 0,
                            row->fuel_ticks,
                            encode_slots(hub, row->slots, row->slot_count),
                            .open = true,
                            .works = container->kind && container->kind->works,
                            .inert = !container->kind};
    text_print(window.name, sizeof window.name, "%s", container_name(hub->sim, container));
    text_print(window.recipe, sizeof window.recipe, "%s", recipe ? recipe->name : "");
    return window;
}

static void send_window(Session *session) {
    Container container;
    bool open = window_container(session->hub->sim, session->player, &container);
    uint64_t serial = open ? container.station->serial : 0,
             revision = open ? container.station->revision : 0;
    if (session->told_station != serial || session->told_station_revision != revision) {
        session->told_station = serial;
        session->told_station_revision = revision;
        outbox_send(&session->outbox,
                    &(Message){MESSAGE_WINDOW, .window = open ? describe(session->hub, &container)
                                                              : (WindowMessage){0}});
    }
}

void session_send_belongings(Session *session) {
    send_vitals(session);
    send_inventory(session);
    send_window(session);
    session_send_trades(session);
}
