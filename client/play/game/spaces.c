#include "client/play/game/spaces.h"

#include <stdbool.h>
#include <stdlib.h>

#include "base/numbers.h"

void spaces_take(Spaces *spaces, Spot spot) {
    if (spaces->count < SPOTS_MAX) {
        spaces->taken[spaces->count++] = spot;
    }
}

/* What is free from `top` down, across the width of `column`. */
static int room_below(const Spaces *spaces, Spot column, int top) {
    int bottom = spaces->height;
    for (const Spot *it = spaces->taken; it < spaces->taken + spaces->count; it++) {
        if (it->x < column.x + column.width && it->x + it->width > column.x &&
            it->y + it->height + SPOT_GAP > top) {
            bottom = MIN_OF(bottom, it->y);
        }
    }
    return bottom - SPOT_GAP - top;
}

Spot spaces_find(const Spaces *spaces, Spot wanted) {
    Spot best = {wanted.x, wanted.y, wanted.width, 0};
    for (int i = -1; i < spaces->count && spaces->count < SPOTS_MAX; i++) {
        int top = SPOT_GAP + (i < 0 ? 0 : spaces->taken[i].y + spaces->taken[i].height);
        int room = room_below(spaces, wanted, top), height = MIN_OF(room, wanted.height);
        int y = CLAMP(wanted.y, top, top + room - height);
        bool is_nearer = abs(y - wanted.y) < abs(best.y - wanted.y);
        if (height > best.height || (height == best.height && is_nearer)) {
            best = (Spot){wanted.x, y, wanted.width, height};
        }
    }
    return best;
}
