/* A player's inventory and open window, as their client hears of them. */
#include "server/game/machines/windows.h"
#include "server/game/machines/work.h"
#include "server/stream/session.h"

static Bytes encode_slots(Hub *hub, const Stack *slots, int count) {
    hub->scratch.size = 0;
    stacks_encode(slots, (size_t)count, &hub->scratch);
    return buffer_bytes(&hub->scratch);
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
    send_inventory(session);
    send_window(session);
    session_send_trades(session);
}
