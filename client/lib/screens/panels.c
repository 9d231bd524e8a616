/* The client's copy of the form, the HUD and the title. */
#include "client/lib/client.h"

#define SAME(ours, theirs) ((int)(ours) == (int)(theirs))
_Static_assert(SAME(HAMLET_TEXT_BYTES, RICH_TEXT_MAX) && SAME(HAMLET_SPANS_MAX, SPANS_MAX) &&
                   SAME(HAMLET_NO_COLOUR, NO_COLOUR) && SAME(HAMLET_CHOICE, WIDGET_CHOICE) &&
                   SAME(HAMLET_BAR, WIDGET_BAR) && SAME(HAMLET_WIDGETS_MAX, WIDGETS_MAX) &&
                   SAME(HAMLET_LINES_MAX, WIDGET_LINES_MAX) &&
                   SAME(HAMLET_COLUMNS_MAX, MENU_COLUMNS_MAX) &&
                   SAME(HAMLET_HUD_PANELS_MAX, HUD_PANELS_MAX) &&
                   SAME(HAMLET_TYPED_BYTES_MAX, TYPED_BYTES_MAX) &&
                   SAME(HAMLET_BOTTOM_RIGHT, ANCHOR_COUNT - 1) &&
                   SAME(HAMLET_SHIFTED, CLICK_SHIFTED),
               "the header's numbers are passed on as the protocol's");

/* A form that comes so soon after a close has come back; closing that one keeps forms away. */
enum { COMING_BACK_MS = 1000, HOLD_MS = 2000 };
/* A title takes over so much of the time of one that it replaces, and so does not fade in again. */
enum { TITLE_CARRIED_MS = 1000 };

static bool replace_panel(HamletClient *client, int64_t id, ScreenMessage message) {
    ShownPanel **place = &client->screens.panels[id];
    free(*place);
    *place = NULL;
    if (message.bytes.size == 0) {
        return true;
    }
    ShownPanel *shown = memory_alloc(sizeof *shown + message.bytes.size);
    memcpy(shown->bytes, message.bytes.data, message.bytes.size);
    message.bytes.data = shown->bytes;
    shown->message = message;
    if (!panel_decode(message.bytes, client->replica.items.count, (int)message.columns,
                      &shown->panel)) {
        free(shown);
        return false;
    }
    *place = shown;
    return true;
}

bool client_take_form(HamletClient *client, const Message *message) {
    ClientScreens *screens = &client->screens;
    const ScreenMessage *form = &message->screen;
    if (form->bytes.size && form->opening == screens->closed_opening) {
        return form->opening != 0; /* an update that crossed the close */
    }
    screens->has_come_back |= form->bytes.size && screens->closed_opening &&
                              client_now_ms(client) - screens->closed_ms < COMING_BACK_MS;
    client_add_event(client, HAMLET_FORM_CHANGED, "", "");
    return (form->opening || !form->bytes.size) && replace_panel(client, FORM_PANEL, *form);
}

bool client_take_hud(HamletClient *client, const Message *message) {
    client_add_event(client, HAMLET_HUD_CHANGED, "", "");
    return replace_panel(client, message->screen.slot, message->screen);
}

bool client_take_title(HamletClient *client, const Message *message) {
    ClientScreens *screens = &client->screens;
    Reader reader = {message->screen.bytes};
    if (message->screen.ticks) {
        rich_text_decode(&reader, false, &screens->title);
        rich_text_decode(&reader, false, &screens->subtitle);
    }
    uint32_t shown_ms = client_now_ms(client) - screens->title_began_ms;
    shown_ms = shown_ms < screens->title_ms ? MIN_OF(shown_ms, (uint32_t)TITLE_CARRIED_MS) : 0;
    screens->title_began_ms = client_now_ms(client) - shown_ms;
    screens->title_ms = reader.failed || !message->screen.ticks
                            ? 0
                            : shown_ms + (uint32_t)message->screen.ticks * HAMLET_STEP_MS;
    client_add_event(client, HAMLET_TITLE_CHANGED, "", "");
    return !reader.failed;
}

static void publish_text(const RichText *own, HamletText *text) {
    *text = (HamletText){own->span_count};
    memcpy(text->text, own->text, strlen(own->text));
    for (int32_t i = 0, start = 0; i < own->span_count; start += text->spans[i++].size) {
        Span span = own->spans[i];
        text->spans[i] =
            (HamletSpan){start, (int32_t)span.size, span.style.colour, span.style.is_bold};
    }
}

void hamlet_event_text(const HamletClient *client, HamletText *text) {
    publish_text(&client->event_text, text);
}

static int32_t publish_panel(const HamletClient *client, int32_t id, HamletPanel *panel) {
    const ShownPanel *shown = client->screens.panels[id];
    if (shown) {
        const ScreenMessage *told = &shown->message;
        *panel = (HamletPanel){told->serial,           told->opening,         id,
                               (int32_t)told->columns, (int32_t)told->anchor, shown->panel.count};
        publish_text(&shown->panel.title, &panel->title);
    }
    return shown != NULL;
}

int32_t hamlet_form(const HamletClient *client, HamletPanel *panel) {
    const ClientScreens *screens = &client->screens;
    bool is_held = screens->holds_forms && client_now_ms(client) - screens->closed_ms < HOLD_MS;
    *panel = (HamletPanel){0};
    return !is_held && client_state(client) == HAMLET_PLAYING &&
           publish_panel(client, FORM_PANEL, panel);
}

int32_t hamlet_hud(const HamletClient *client, int32_t number, HamletPanel *panel) {
    *panel = (HamletPanel){0};
    for (int32_t slot = 0, passed = 0; slot < HUD_PANELS_MAX; slot++) {
        if (client->screens.panels[slot] && passed++ == number) {
            return publish_panel(client, slot, panel);
        }
    }
    return 0;
}

static const Widget *widget_at(const HamletClient *client, int32_t id, int32_t number) {
    const ShownPanel *shown = id >= 0 && id <= FORM_PANEL ? client->screens.panels[id] : NULL;
    return shown && number >= 0 && number < shown->panel.count ? &shown->panel.widgets[number]
                                                               : NULL;
}

static void publish_widget_text(const Widget *widget, int number, HamletText *text) {
    RichText own;
    widget_text(widget, number, &own);
    publish_text(&own, text);
}

int32_t hamlet_widget(const HamletClient *client, int32_t panel, int32_t number,
                      HamletWidget *widget) {
    const Widget *own = widget_at(client, panel, number);
    *widget = (HamletWidget){0};
    if (own) {
        *widget = (HamletWidget){own->kind,
                                 own->value,
                                 own->min,
                                 own->max,
                                 own->item,
                                 own->colour,
                                 (own->flags & WIDGET_HIDDEN) != 0,
                                 (own->flags & WIDGET_DISABLED) != 0,
                                 own->text_count - 1};
        publish_widget_text(own, 0, &widget->text);
    }
    return own != NULL;
}

int32_t hamlet_widget_line(const HamletClient *client, int32_t panel, int32_t widget, int32_t line,
                           HamletText *text) {
    const Widget *own = widget_at(client, panel, widget);
    *text = (HamletText){0};
    if (!own || line < 0 || line >= own->text_count - 1) {
        return 0;
    }
    publish_widget_text(own, 1 + line, text);
    return 1;
}

int32_t hamlet_title(const HamletClient *client, HamletTitle *title) {
    const ClientScreens *screens = &client->screens;
    uint32_t shown_ms = client_now_ms(client) - screens->title_began_ms;
    *title = (HamletTitle){0};
    if (shown_ms >= screens->title_ms) {
        return 0;
    }
    *title = (HamletTitle){.shown_ms = (int32_t)shown_ms, .total_ms = (int32_t)screens->title_ms};
    publish_text(&screens->title, &title->text);
    publish_text(&screens->subtitle, &title->subtitle);
    return 1;
}

int64_t hamlet_close_form(HamletClient *client) {
    ClientScreens *screens = &client->screens;
    const ShownPanel *form = screens->panels[FORM_PANEL];
    if (!form) {
        return 0;
    }
    screens->closed_opening = form->message.opening;
    screens->closed_ms = client_now_ms(client);
    screens->holds_forms = screens->has_come_back;
    screens->has_come_back = false;
    replace_panel(client, FORM_PANEL, (ScreenMessage){0});
    return send_request(client,
                        (Message){MESSAGE_DISMISS, .screen.opening = screens->closed_opening});
}
