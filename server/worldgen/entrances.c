/* Passages that wind down from open land to the depth of the caves. They are planned, unlike the
 * caves, so that they can keep clear of villages. */
#include "server/worldgen/parts.h"

#include "server/worldgen/dice.h"
#include "server/worldgen/villages.h"

enum {
    CELL_EDGE = 64, /* a passage stays within its cell */
    FINE = 256,     /* parts of a block */
    BALL_REACH = 6,
    LOWEST_CENTRE = 12,
    VILLAGE_CLEARANCE = 4,
};

typedef struct {
    Column column;
    int y;
    int radius_squared;
} Ball;

/* Moves along one axis of the cell, and turns back at its side. */
static void advance(int *place, int *speed) {
    int next = *place + *speed;
    if (next < BALL_REACH * FINE || next >= (CELL_EDGE - BALL_REACH) * FINE) {
        *speed = -*speed;
    }
    *place += *speed;
}

void entrance_plan(const void *context, GridPos cell, Buffer *list) {
    const Generator *generator = context;
    const Land *land = &generator->land;
    Dice dice = dice_for(land->seed, PURPOSE_ENTRANCES, cell);
    if (land->flat || !dice_chance(&dice, rules_of(generator)->caves.entrance_chance)) {
        return;
    }
    const Range starts = {12 * FINE, (CELL_EDGE - 12) * FINE};
    Area bounds = area_of_square(cell, CELL_EDGE);
    int x = dice_within(&dice, starts);
    int z = dice_within(&dice, starts);
    Column mouth = {bounds.min.x + x / FINE, bounds.min.z + z / FINE};
    int y = (land_mean_height(land, area_around(mouth, 0), 0) + 1) * FINE;
    if (y < (land->sea_level + 4) * FINE ||
        village_covers(generator, area_grown(bounds, VILLAGE_CLEARANCE))) {
        return;
    }
    /* It sets out across the cell, a block and a half a step, and ends in a chamber. */
    int east = x < CELL_EDGE * FINE / 2 ? 270 : -270, south = z < CELL_EDGE * FINE / 2 ? 270 : -270;
    int turn = 0;
    for (int left = dice_within(&dice, (Range){36, 56}); left >= 0 && y > LOWEST_CENTRE * FINE;
         left--) {
        Ball ball = {{bounds.min.x + x / FINE, bounds.min.z + z / FINE}, y / FINE};
        ball.radius_squared =
            left ? dice_within(&dice, (Range){6, 10}) : BALL_REACH * BALL_REACH - 6;
        buffer_append(list, &ball, sizeof ball);
        turn = turn * 3 / 4 + dice_within(&dice, (Range){-40, 40});
        east -= south * turn / FINE;
        south += east * turn / FINE;
        advance(&x, &east);
        advance(&z, &south);
        y -= dice_within(&dice, (Range){FINE / 2, FINE});
    }
}

static void dig_column(const Ball *ball, Column column, const Relief *relief, Surface *surface,
                       Hollows *hollows) {
    int at = column_index(column), half = 0;
    int64_t room = ball->radius_squared - distance_squared(column, ball->column);
    if (room <= 0) {
        return;
    }
    while ((half + 1) * (half + 1) <= room) {
        half++;
    }
    int low = ball->y - MIN_OF(half, 2), high = MIN_OF(ball->y + half, relief->dry_top[at]);
    if (low <= high && high + 2 >= surface->height[at]) {
        surface->flags[at] = (surface->flags[at] | COLUMN_UNDERMINED) & ~COLUMN_FERTILE;
    }
    for (int y = low; hollows && y <= high; y++) {
        hollows->bits[y / 8][at] |= (uint8_t)(1 << y % 8);
    }
}

void dig_entrance(const Generator *generator, ChunkPos position, const Relief *relief,
                  Surface *surface, Hollows *hollows) {
    Area chunk = area_of_chunk(position);
    Buffer balls = cache_get(generator->entrances, grid_containing(chunk.min, CELL_EDGE));
    EACH_IN_LIST (const Ball, ball, &balls) {
        Area part = area_shared(
            area_around(ball->column, ball->radius_squared < 16 ? 3 : BALL_REACH), chunk);
        EACH_BETWEEN (Column, column, part.min, part.max) {
            dig_column(ball, column, relief, surface, hollows);
        }
    }
    buffer_free(&balls);
}
