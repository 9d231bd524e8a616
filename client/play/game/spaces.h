/* Finds room on the screen for one thing after another, in the canvas's units. */
#pragma once

enum { SPOTS_MAX = 64, SPOT_GAP = 2 };

typedef struct {
    int x, y, width, height;
} Spot;

/* Zero it, and set the screen's height. */
typedef struct {
    int height;
    Spot taken[SPOTS_MAX];
    int count;
} Spaces;

/* Once SPOTS_MAX are taken, there is no more room anywhere. */
void spaces_take(Spaces *spaces, Spot spot);
/* Moves it up or down, by as little as makes it fit. If it fits nowhere, it is cut to the tallest
 * room that there is, which may have no height. */
Spot spaces_find(const Spaces *spaces, Spot wanted);
