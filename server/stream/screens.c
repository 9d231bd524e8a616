#include "server/stream/screens.h"

#include "server/game/vitals/health.h"

/* While a client has had more than the burst, its changes gather. The land so keeps its share. */
enum { BURST_BYTES = 64 << 10, BYTES_PER_TICK = 1 << 10 };

typedef struct {
    const void *owner; /* NULL if it is free */
    char id[HUD_ID_MAX + 1];
    int anchor;
    Buffer panel;
    bool has_changed;
} HudSlot;

struct Screens {
    ShownForm *form;
    int64_t last_serial, told_serial; /* the second is 0 if the client has no form */
    uint64_t opened_tick;
    int deaths;

    ARRAY(HudSlot) hud;

    const void *title_owner;
    Buffer title;
    uint64_t title_end_tick;
    bool title_has_changed;

    bool has_changed;
    uint64_t sent_tick;
    size_t recent_bytes;
};

/* Made when something is first shown. */
static Screens *screens_to_change(const Player *player) {
    Session *session = player->session;
    session->screens = session->screens ? session->screens : NEW(Screens);
    session->screens->has_changed = true;
    return session->screens;
}

static uint64_t tick_of(const Player *player) {
    return player->session->hub->sim->real_tick;
}

bool screens_are_supported(const Player *player) {
    return outbox_accepts(&player->session->outbox, MESSAGE_FORM);
}

ShownForm *screens_form(const Player *player) {
    return player->session->screens ? player->session->screens->form : NULL;
}

void screens_renew_form(Player *player) {
    Screens *screens = screens_to_change(player);
    screens->form->serial = ++screens->last_serial;
}

void screens_open_form(Player *player, ShownForm *form) {
    screens_close_form(player, "replaced");
    Screens *screens = screens_to_change(player);
    screens->form = form;
    screens->opened_tick = tick_of(player);
    screens->deaths = player_condition(player)->deaths;
    form->opening = ++player->session->hub->last_form_opening;
    screens_renew_form(player);
}

void screens_take_form(Player *player) {
    screens_to_change(player)->form = NULL;
}

void screens_close_form(Player *player, const char *cause) {
    ShownForm *form = screens_form(player);
    if (form) {
        screens_take_form(player);
        form->closed(form, player, cause);
    }
}

int screens_hud_count(const Player *player, const void *owner, const char *other_than_id) {
    const Screens *screens = player->session->screens;
    int count = 0;
    for (size_t i = 0; screens && i < screens->hud.count; i++) {
        const HudSlot *slot = &screens->hud.items[i];
        count += slot->owner == owner && strcmp(slot->id, other_than_id) != 0;
    }
    return count;
}

/* The owner's of that id, or else a free one, or else NULL. */
static HudSlot *slot_for(Screens *screens, const void *owner, const char *id) {
    HudSlot *vacant = NULL;
    ARRAY_EACH (i, &screens->hud) {
        HudSlot *slot = &screens->hud.items[i];
        if (slot->owner == owner && strcmp(slot->id, id) == 0) {
            return slot;
        }
        vacant = vacant || slot->owner ? vacant : slot;
    }
    if (!vacant && screens->hud.count < HUD_PANELS_MAX) {
        ARRAY_PUSH(&screens->hud, (HudSlot){0});
        vacant = &screens->hud.items[screens->hud.count - 1];
    }
    return vacant;
}

static void empty_slot(HudSlot *slot) {
    buffer_free(&slot->panel);
    *slot = (HudSlot){.has_changed = slot->has_changed || slot->owner};
}

bool screens_set_hud(Player *player, const void *owner, const char *id, int anchor, Bytes panel) {
    HudSlot *slot = slot_for(screens_to_change(player), owner, id);
    if (!slot) {
        return panel.size == 0;
    }
    if (panel.size == 0) {
        empty_slot(slot);
    } else if (slot->anchor != anchor || !bytes_same(buffer_bytes(&slot->panel), panel)) {
        *slot = (HudSlot){owner, .anchor = anchor, .panel = slot->panel, .has_changed = true};
        text_print(slot->id, sizeof slot->id, "%s", id);
        slot->panel.size = 0;
        buffer_append(&slot->panel, panel.data, panel.size);
    }
    return true;
}

bool screens_set_title(Player *player, const void *owner, Bytes texts, int ticks) {
    Screens *screens = screens_to_change(player);
    bool was_showing = screens->title_end_tick >= tick_of(player) && screens->title_owner &&
                       bytes_same(buffer_bytes(&screens->title), texts);
    if (ticks || screens->title_owner == owner) {
        screens->title_owner = ticks ? owner : NULL;
        screens->title.size = 0;
        buffer_append(&screens->title, texts.data, texts.size);
        screens->title_end_tick = tick_of(player) + (uint64_t)ticks;
        screens->title_has_changed = true;
    }
    return ticks && !was_showing;
}

void screens_forget(Player *player, const void *owner) {
    Screens *screens = player->session->screens;
    if (!screens) {
        return;
    }
    if (screens->form && screens->form->owner == owner) {
        screens_close_form(player, "mod");
    }
    ARRAY_EACH (i, &screens->hud) {
        if (screens->hud.items[i].owner == owner) {
            empty_slot(&screens->hud.items[i]);
        }
    }
    screens_set_title(player, owner, (Bytes){0}, 0);
}

void screens_tick(Session *session) {
    Screens *screens = session->screens;
    if (!screens) {
        return;
    }
    screens->recent_bytes -= MIN_OF(screens->recent_bytes, (size_t)BYTES_PER_TICK);
    if (screens->form && screens->deaths != player_condition(session->player)->deaths) {
        screens->deaths = player_condition(session->player)->deaths;
        /* One of this very tick is about the death. */
        if (screens->opened_tick != tick_of(session->player)) {
            screens_close_form(session->player, "death");
        }
    }
}

static void send_screen(Session *session, MessageType type, ScreenMessage screen) {
    session->screens->recent_bytes += screen.bytes.size;
    session->screens->sent_tick = tick_of(session->player);
    outbox_send(&session->outbox, &(Message){type, .screen = screen});
}

static void send_form(Session *session) {
    const ShownForm *form = session->screens->form;
    ScreenMessage message = {0};
    if (form) {
        message = (ScreenMessage){form->serial, form->opening, form->columns,
                                  .bytes = buffer_bytes(&form->panel)};
    }
    if (session->screens->told_serial != message.serial) {
        session->screens->told_serial = message.serial;
        send_screen(session, MESSAGE_FORM, message);
    }
}

/* One that is late is shown for what is left of its time. */
static void send_title(Session *session) {
    Screens *screens = session->screens;
    uint64_t now = tick_of(session->player);
    ScreenMessage message = {0};
    if (screens->title_end_tick > now) {
        message = (ScreenMessage){.ticks = (int64_t)(screens->title_end_tick - now),
                                  .bytes = buffer_bytes(&screens->title)};
    }
    screens->title_has_changed = false;
    send_screen(session, MESSAGE_TITLE, message);
}

void screens_send(Session *session, size_t room) {
    Screens *screens = session->screens;
    if (!screens || !screens->has_changed || screens->sent_tick == tick_of(session->player) ||
        screens->recent_bytes > BURST_BYTES ||
        outbox_backlog(&session->outbox, CHANNEL_WORLD) >= room) {
        return;
    }
    screens->has_changed = false;
    send_form(session);
    ARRAY_EACH (i, &screens->hud) {
        HudSlot *slot = &screens->hud.items[i];
        if (slot->has_changed) {
            slot->has_changed = false;
            send_screen(session, MESSAGE_HUD,
                        (ScreenMessage){.slot = (int64_t)i,
                                        .anchor = slot->anchor,
                                        .bytes = buffer_bytes(&slot->panel)});
        }
    }
    if (screens->title_has_changed) {
        send_title(session);
    }
}

void screens_leave(Session *session) {
    Screens *screens = session->screens;
    if (!screens) {
        return;
    }
    screens_close_form(session->player, "leave");
    ARRAY_EACH (i, &screens->hud) {
        buffer_free(&screens->hud.items[i].panel);
    }
    ARRAY_FREE(&screens->hud);
    buffer_free(&screens->title);
    free(screens);
    session->screens = NULL;
}
