/* From a mod's table to the bytes of a panel. docs/lua-screens.md gives the keys. */
#pragma once

#include "protocol/screen/panel.h"
#include "server/plugin/screens/texts.h"

/* Start with a zeroed one, and free it even after a failure. */
typedef struct {
    Buffer panel;
    /* What the mod calls each widget: the id of a field or a button, or for a menu's entry an
     * object with what its answer is to have. */
    json_t *names;
    int columns, anchor;
    bool stays_open;
} Layout;

typedef bool ReadLayout(Description *description, int index, Layout *layout);

/* In form_layout.c, menu_layout.c and hud_layout.c. */
ReadLayout read_form_layout, read_menu_layout, read_hud_layout;

/* ---- For those three ---- */

void layout_free(Layout *layout);

/* A widget that is being read. */
typedef struct {
    Widget widget;
    Buffer texts;
    json_t *name;
} Draft;

Draft draft_of(WidgetKind kind);
/* Each adds a text: first the label, and then the lines. The last is a ReadElement. */
bool draft_add_text(Draft *draft, const RichText *text);
bool draft_key_text(Draft *draft, Keys keys, const char *key);
bool draft_read_text(Description *description, int index, int number, void *draft);
/* The keys `item`, which must be there, and `count`. */
bool draft_item(Draft *draft, Keys keys);
bool draft_flag(Draft *draft, Keys keys, const char *key, int flag);
/* The key `id` becomes its name, if it is there. */
bool draft_id(Draft *draft, Keys keys);
/* Frees the draft, adds it to the layout if it `is_read`, and returns that. */
bool layout_add(Layout *layout, Draft *draft, bool is_read);

/* Goes first. */
bool layout_title(Layout *layout, Keys keys);
bool layout_fits(Description *description, const Layout *layout, size_t size_max);
