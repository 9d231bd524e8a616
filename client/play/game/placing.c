/* Where a block goes, and which way round, from how the player looks at its neighbour. */
#include "client/play/game/hands.h"

const char *const side_names[6] = {"north", "east", "south", "west", "up", "down"};
static const int32_t steps[6][3] = {{0, 0, -1}, {1, 0, 0}, {0, 0, 1},
                                    {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}};

static int32_t opposite(int32_t side) {
    return (side + 2) % 4;
}

static bool has_state(const Session *session, int32_t block, const char *key, const char *value) {
    return hamlet_block_with_state(session->client, block, key, value) >= 0;
}

/* The block itself where it has no such state. */
static int32_t with_state(const Session *session, int32_t block, const char *key,
                          const char *value) {
    int32_t changed = hamlet_block_with_state(session->client, block, key, value);
    return session_properties(session, changed).placeable ? changed : block;
}

static int32_t facing_for(const Session *session, int32_t block, int32_t face, int32_t heading) {
    HamletBlock about = session_properties(session, block);
    bool on_side = face < HAMLET_UP;
    if (has_state(session, block, "facing", "down")) { /* a hopper, which feeds what was clicked */
        return on_side ? opposite(face) : HAMLET_DOWN;
    }
    if (!about.collides) { /* it hangs on the wall, or faces the player */
        return on_side ? face : opposite(heading);
    }
    bool has_front = about.shape == HAMLET_CUBE || has_state(session, block, "open", "true");
    return has_front ? opposite(heading) : heading;
}

static bool hits_upper_half(const Body *body, const HamletAim *aim) {
    if (aim->face >= HAMLET_UP) {
        return aim->face == HAMLET_DOWN;
    }
    int axis = steps[aim->face][0] ? 0 : 2;
    double direction[3], plane = (axis ? aim->z : aim->x) + (steps[aim->face][axis] > 0);
    body_direction(body, direction);
    double rise = (plane - body->motion.feet[axis]) / direction[axis] * direction[1];
    return body->motion.feet[1] + EYE_BLOCKS + rise > aim->y + 0.5;
}

static bool meets_body(const Session *session, const Body *body, const HamletAim *aim,
                       int32_t block) {
    static const double below[3] = {0.3, 0, 0.3}, above[3] = {0.3, 1.8, 0.3};
    const int32_t cell[3] = {aim->x, aim->y, aim->z};
    HamletBlock about = session_properties(session, block);
    bool meets = about.collides;
    for (int axis = 0; axis < 3; axis++) {
        double feet = body->motion.feet[axis] - cell[axis];
        meets &= feet + above[axis] > about.outline[axis] / 16.0 &&
                 feet - below[axis] < about.outline[axis + 3] / 16.0;
    }
    return meets;
}

int32_t placing_choose(const Session *session, const Body *body, HamletAim *aim, int32_t block) {
    const int32_t face = aim->face, *step = steps[face];
    bool upper = hits_upper_half(body, aim);
    if (!session_properties(session, hamlet_block(session->client, aim->x, aim->y, aim->z))
             .replaceable) {
        aim->x += step[0];
        aim->y += step[1];
        aim->z += step[2];
    }
    block = face < HAMLET_UP ? session_properties(session, block).wall_form : block;
    block = with_state(session, block, "axis", step[0] ? "x" : step[1] ? "y" : "z");
    block = with_state(session, block, "facing",
                       side_names[facing_for(session, block, face, body_heading(body))]);
    if (upper && !hamlet_block_has_tag(session->client, block, "doors")) {
        block = with_state(session, block, "half", "top");
    }
    return meets_body(session, body, aim, block) ? -1 : block;
}
