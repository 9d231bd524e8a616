#include "tests/unit/worldgen/walker.h"

#include <math.h>

#include "protocol/motion/step.h"

enum { PATIENCE_STEPS = 24, CLOSE = UNIT / 6 };

static const Chunk *chunk_of_country(const void *country, ChunkPos position) {
    return country_chunk(*(Country *const *)country, position);
}

static Vector middle_of(Column column, int64_t y) {
    return (Vector){{(int64_t)column.x * UNIT + UNIT / 2, y, (int64_t)column.z * UNIT + UNIT / 2}};
}

/* Heads for the middle of the column, and jumps when something is in the way. */
static bool walk_to(Motion *motion, Column column, const Space *space) {
    Vector goal = middle_of(column, 0);
    for (int step = 0, jumps = 0; step < PATIENCE_STEPS && jumps < 2; step++) {
        int64_t east = goal.axis[AXIS_X] - motion->feet.axis[AXIS_X];
        int64_t south = goal.axis[AXIS_Z] - motion->feet.axis[AXIS_Z];
        bool there = llabs(east) < CLOSE && llabs(south) < CLOSE;
        Axis axis = llabs(east) > llabs(south) ? AXIS_X : AXIS_Z;
        bool jump = !there && step > 0 && motion->on_ground && motion->velocity.axis[axis] == 0;
        long yaw = lround(atan2((double)east, (double)-south) / M_PI_2 * QUARTER_TURN);
        Input input = {(uint8_t)((there ? 0 : BUTTON_FORWARD) | (jump ? BUTTON_JUMP : 0)),
                       {(uint16_t)yaw, 0}};
        motion_step(motion, PLAYER_BODY, input, space);
        if (there && motion->on_ground) {
            return true;
        }
        jumps += jump;
    }
    return false;
}

/* The highest cell that feet may stand in: buildings are walked on their floors only. */
static int highest_stand(const Village *village, Column column) {
    int highest = NOT_REACHED;
    ARRAY_EACH (i, &village->pieces) {
        const Piece *piece = &village->pieces.items[i];
        if (piece->kind != PIECE_ROAD && area_holds(piece->box, column)) {
            return piece->level + 1;
        }
        highest = area_holds(area_grown(piece->box, 1), column) ? CHUNK_HEIGHT : highest;
    }
    return highest;
}

/* A column is visited once, so a visit under a bridge would hide the way over it. */
static bool is_fair_stand(const Motion *motion, int highest, const Space *space) {
    BlockPos cell = cell_containing(motion->feet);
    return cell.y <= highest && space_block(space, cell)->shape != SHAPE_LIQUID;
}

/* Saves trying to walk into a wall. */
static bool has_room(Column column, int feet, const Space *space) {
    return body_fits(middle_of(column, (int64_t)feet * UNIT), PLAYER_BODY, space) ||
           body_fits(middle_of(column, (int64_t)(feet + 1) * UNIT), PLAYER_BODY, space);
}

Footprints walk_village(Country *country, const Village *village, BlockPos start) {
    enum { EDGE = CHUNK_EDGE + 2 * (VILLAGE_RADIUS + 2) };
    Footprints prints = {area_grown(area_of_chunk(village->site), VILLAGE_RADIUS + 2),
                         memory_zeroed((size_t)EDGE * EDGE, 1)};
    Space space = {country->blocks, chunk_of_country, &country};
    ARRAY(Motion) stands = {0};
    ARRAY_PUSH(&stands, (Motion){middle_of((Column){start.x, start.z}, (int64_t)start.y * UNIT)});
    ARRAY_EACH (next, &stands) {
        BlockPos cell = cell_containing(stands.items[next].feet);
        for (Face side = 0; side < FACE_UP; side++) {
            Column column = column_moved((Column){cell.x, cell.z}, side, 1);
            Motion motion = stands.items[next];
            int highest =
                *footprint_at(&prints, column) ? NOT_REACHED : highest_stand(village, column);
            if (highest != NOT_REACHED && has_room(column, cell.y, &space) &&
                walk_to(&motion, column, &space) && is_fair_stand(&motion, highest, &space)) {
                *footprint_at(&prints, column) = (uint8_t)cell_containing(motion.feet).y;
                ARRAY_PUSH(&stands, motion);
            }
        }
    }
    ARRAY_FREE(&stands);
    return prints;
}
