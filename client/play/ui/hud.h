/* What is always over the world. */
#pragma once

#include "client/play/scene/view.h"
#include "client/play/ui/ui.h"

/* Names, the crosshair and the hotbar. */
void hud_show(Ui *ui, const View *view);
/* The last thing that the player was told, and trouble with the connection. */
void hud_show_notices(Ui *ui);

typedef struct {
    double frame_ms;
    size_t chunks_drawn;
    int64_t vertices;
} Workload;

void hud_show_debug(Ui *ui, const Workload *workload);

/* In vitals.c. */

void hud_show_vitals(Ui *ui);
/* What those take up, above the hotbar. */
int hud_vitals_height(const Ui *ui);
/* The flash after a blow, and the notice of a death. */
void hud_show_harm(Ui *ui);
bool hud_shows_death(const Ui *ui);

/* In boards.c: what mods put over the world. */

/* Their scoreboards, bars, lines and icons. */
void hud_show_boards(Ui *ui);
void hud_show_title(Ui *ui);
