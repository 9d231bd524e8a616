/* A title and widgets: a form, a menu, or a part of the HUD. docs/protocol.md gives the bytes. */
#pragma once

#include "protocol/screen/rich_text.h"

enum {
    WIDGETS_MAX = 54,
    WIDGET_LINES_MAX = 64,
    MENU_COLUMNS_MAX = 9,
    MENU_ROWS_MAX = 6,
    FORM_BYTES_MAX = 32 << 10,
    HUD_PANEL_BYTES_MAX = 4 << 10,
    HUD_PANELS_MAX = 32,
    ANCHOR_COUNT = 9,
    TITLE_TICKS_MAX = 1200,
    INPUT_LENGTH_MAX = 256, /* in characters */
    TYPED_BYTES_MAX = 768,  /* in one answer, which so fits a client's message */
    VALUES_BYTES_MAX = TYPED_BYTES_MAX + 4 * WIDGETS_MAX,
};

typedef enum {
    WIDGET_LABEL,
    WIDGET_INPUT,
    WIDGET_NUMBER,
    WIDGET_TOGGLE,
    WIDGET_CHOICE,
    WIDGET_ITEM,
    WIDGET_BUTTON,
    WIDGET_ROW,
    WIDGET_BAR,
} WidgetKind;

enum { WIDGET_HIDDEN = 1, WIDGET_DISABLED = 2 };
enum { CLICK_SECONDARY = 1, CLICK_SHIFTED = 2 };

typedef struct {
    int kind, flags, item;
    int32_t colour, value, min, max;
    int text_count; /* its label, and then its lines */
    Bytes texts;
} Widget;

/* It borrows the bytes that it was decoded from. */
typedef struct {
    RichText title;
    int count;
    Widget widgets[WIDGETS_MAX];
} Panel;

static inline bool widget_has_number(const Widget *widget) {
    return widget->kind == WIDGET_NUMBER || widget->kind == WIDGET_TOGGLE ||
           widget->kind == WIDGET_CHOICE;
}

/* A panel's bytes are its title, and then this for each widget. */
void widget_encode(const Widget *widget, Buffer *out);
/* Takes untrusted bytes. `columns` is 0 unless it is a menu. */
bool panel_decode(Bytes bytes, size_t item_count, int columns, Panel *panel);
/* Of a decoded widget. `number` is below its count of texts. */
void widget_text(const Widget *widget, int number, RichText *text);
