/* What screens are made of. */
#pragma once

#include "client/play/ui/ui.h"

enum { SLOT_EDGE = 18, PANEL_MARGIN = 7, TITLE_HEIGHT = 17 };

#define INK 0x3A3632FFU
#define FAINT 0xB0B0B0FFU
#define GOOD 0x7CE87CFFU
#define BAD 0xFF7066FFU
#define GOLD 0xFFE070FFU
#define PAPER 0xCBC6BCFFU
#define HOLLOW 0x8E897FFFU
#define SMOKE 0x000000A8U /* behind text, over the world */

Session *ui_session(const Ui *ui);
/* Starts a frame's drawing, in place of canvas_begin. */
void ui_begin(Ui *ui, int width_pixels, int height_pixels);
/* Leaves the screen that is open, telling the server if that is a window. */
void ui_open(Ui *ui, Screen screen);
/* How much of the canvas, from the top, a phone's keyboard leaves. */
int ui_height_for_typing(const Ui *ui);
/* Among the boxes drawn so far; or -1. */
int ui_box_index(const Ui *ui, const TextBox *box);

bool ui_hovers(const Ui *ui, Rect rect);
/* A click there, which nothing else then gets. */
Click ui_take_click(Ui *ui, Rect rect);
/* Adds a line to the note beside the pointer. */
void ui_tip(Ui *ui, Colour colour, const char *format, ...) PRINTF_LIKE(3);
void ui_tip_styled(Ui *ui, Colour usual, const HamletText *text);
void ui_draw_tip(Ui *ui);
/* For a finger, which has no hover and no Shift: the tip as a card, with a button for each label
 * that is not NULL. Returns the one that was tapped, or -1. */
int ui_card(Ui *ui, Rect card, const char *first, const char *second);
Colour colour_of_tone(Tone tone);

void ui_dim(Ui *ui);
/* A bare panel. */
void ui_paper(Ui *ui, Rect rect);
/* In the middle of the window. */
Rect ui_panel(Ui *ui, int width, int height, const char *title);
void ui_hollow(Ui *ui, Rect rect);
/* Returns whether it was clicked. */
bool ui_button(Ui *ui, Rect rect, const char *label, bool chosen);
/* An icon, with its count if that is over 1, and its wear. */
void ui_stack(Ui *ui, int x, int y, HamletStack stack, Colour tint);
/* A hollow with a stack in it. Returns whether the pointer is over it. */
bool ui_slot(Ui *ui, Rect rect, HamletStack stack, Colour tint);
Rect slot_in_grid(int x, int y, int columns, int index);
/* Scrolls a grid of `count` slots by the wheel, and draws its bar. Returns the first that shows. */
int ui_scroll(Ui *ui, Rect bar, int count, int columns);

/* Slots that the server owns, and moving items between them with the pointer. */

enum { SLOTS_WIDTH = HAMLET_HOTBAR_SLOTS * SLOT_EDGE };

void slots_show(Ui *ui, Rect rect, int32_t slot);
/* A panel with the inventory at its bottom. Returns the room above it, `rows` slots high. */
Rect slots_panel(Ui *ui, const char *title, int rows);
/* Beside that panel. A click puts on what is carried, or takes a piece off. */
void slots_show_armour(Ui *ui, Rect room);
/* Call after every slot is shown: it draws what is carried, and drops it outside the panel. */
void slots_finish(Ui *ui, Rect room);
/* As ui_card, by the panel. */
int slots_card(Ui *ui, Rect room, const char *first, const char *second);
