/* Slots that the server owns, and moving items between them with the pointer. */
#pragma once

#include "client/play/ui/widgets.h"

enum { SLOTS_WIDTH = HAMLET_HOTBAR_SLOTS * SLOT_EDGE };

void slots_show(Ui *ui, Rect rect, int32_t slot);
/* A panel with the inventory at its bottom. Returns the room above it, `rows` slots high. */
Rect slots_panel(Ui *ui, const char *title, int rows);
/* Call after every slot is shown: it draws what is carried, and drops it outside the panel. */
void slots_finish(Ui *ui, Rect room);
