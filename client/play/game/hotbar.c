#include "client/play/game/hotbar.h"

bool item_is_usable(const Session *session, int32_t item) {
    HamletItem about;
    return hamlet_item(session->client, item, &about) &&
           (about.is_hammer || about.is_applied ||
            (about.block && session_properties(session, about.block).placeable));
}

void hotbar_start(Hotbar *hotbar, const Session *session) {
    if (hotbar->started) {
        return;
    }
    *hotbar = (Hotbar){true, session->status.selected};
    const int last = HAMLET_HOTBAR_SLOTS - 1;
    HamletItem about;
    for (int32_t item = 1, blocks = 0; hamlet_item(session->client, item, &about); item++) {
        if (about.is_hammer && !hotbar->spare[last]) {
            hotbar->spare[last] = item;
        } else if (about.block && blocks < last && item_is_usable(session, item)) {
            hotbar->spare[blocks++] = item;
        }
    }
}

HamletStack hotbar_stack(const Hotbar *hotbar, const Session *session, int32_t slot) {
    HamletStack stack;
    hamlet_slot(session->client, slot, &stack);
    if (!session_is_creative(session) || (stack.count && !hotbar->chosen[slot])) {
        return stack;
    }
    return (HamletStack){hotbar->chosen[slot] ? hotbar->chosen[slot] : hotbar->spare[slot]};
}

int32_t hotbar_held(const Hotbar *hotbar, const Session *session) {
    return hotbar_stack(hotbar, session, hotbar->selected).item;
}

static void announce(Hotbar *hotbar, Session *session) {
    int32_t item = hotbar_held(hotbar, session);
    hotbar->changed_ms = session->now_ms;
    session_notify(session, TONE_PLAIN, "%s", item ? item_title(session->client, item).text : "");
}

void hotbar_select(Hotbar *hotbar, Session *session, int32_t slot) {
    slot = (slot % HAMLET_HOTBAR_SLOTS + HAMLET_HOTBAR_SLOTS) % HAMLET_HOTBAR_SLOTS;
    if (slot != hotbar->selected && hamlet_select(session->client, slot)) {
        hotbar->selected = slot;
        announce(hotbar, session);
    }
}

void hotbar_fetch(Hotbar *hotbar, Session *session, int32_t item) {
    for (int32_t slot = 0; item && slot < HAMLET_HOTBAR_SLOTS; slot++) {
        if (hotbar_stack(hotbar, session, slot).item == item) {
            hotbar_select(hotbar, session, slot);
            return;
        }
    }
    if (item && session_is_creative(session)) {
        hotbar->chosen[hotbar->selected] = item;
        announce(hotbar, session);
        return;
    }
    for (int32_t slot = HAMLET_HOTBAR_SLOTS; item && slot < HAMLET_INVENTORY_SLOTS; slot++) {
        HamletStack stack;
        if (hamlet_slot(session->client, slot, &stack) && stack.item == item) {
            hamlet_move(session->client, slot, hotbar->selected, 0);
            return;
        }
    }
}
