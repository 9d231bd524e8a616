/* The words on the signs nearby. */
#include "client/play/scene/stage.h"

enum { SIGN_RANGE_BLOCKS = 28, SIGN_RADIUS_CHUNKS = 2, SIGNS_SHOWN_MAX = 96 };
/* Pixels of the font to a sixteenth of a block, and round the text. */
enum { TEXT_PIXELS = 5, TEXT_MARGIN = 2 };

#define SIGN_INK 0x1E140AFFU

typedef struct {
    HamletSign sign;
    float distance;
} NearSign;

typedef struct {
    NearSign items[SIGNS_SHOWN_MAX];
    int count, furthest;
} NearSigns;

/* When there are too many, the furthest goes. */
static void keep_if_near(NearSigns *near, const View *view, const HamletSign *sign) {
    vec3 offset;
    view_offset(view, sign->x + 0.5, sign->y + 0.5, sign->z + 0.5, offset);
    float distance = glm_vec3_norm(offset);
    bool is_full = near->count == SIGNS_SHOWN_MAX;
    if (distance >= (is_full ? near->items[near->furthest].distance : SIGN_RANGE_BLOCKS)) {
        return;
    }
    for (int i = 0; i < 4; i++) { /* the sides of the view */
        if (glm_vec3_dot((float *)view->planes[i], offset) + view->planes[i][3] < -1) {
            return;
        }
    }
    near->items[is_full ? near->furthest : near->count++] = (NearSign){*sign, distance};
    for (int i = 0; i < near->count; i++) {
        near->furthest =
            near->items[i].distance > near->items[near->furthest].distance ? i : near->furthest;
    }
}

static int facing_of(const Session *session, int32_t block) {
    for (int side = HAMLET_WEST; side > HAMLET_NORTH; side--) {
        if (hamlet_block_with_state(session->client, block, "facing", side_names[side]) == block) {
            return side;
        }
    }
    return HAMLET_NORTH;
}

/* Gives a transform from pixels of the font, with 0, 0 in the middle of the board's front; and the
 * room for text there. */
static void find_board(const Stage *stage, const HamletSign *sign, mat4 transform, vec2 room) {
    int32_t block = hamlet_block(stage->session->client, sign->x, sign->y, sign->z);
    HamletBlock about = session_properties(stage->session, block);
    int facing = facing_of(stage->session, block), across = facing % 2 ? 2 : 0;
    vec3 middle = {0}, edges = {0};
    for (int i = 0; i < about.box_count; i++) {
        const int32_t *box = about.boxes[i];
        if ((float)((box[across + 3] - box[across]) * (box[4] - box[1])) >
            edges[across] * edges[1]) {
            for (int axis = 0; axis < 3; axis++) {
                middle[axis] = (float)(box[axis] + box[axis + 3]) / 2;
                edges[axis] = (float)(box[axis + 3] - box[axis]);
            }
        }
    }
    view_place(&stage->view, sign->x, sign->y, sign->z, transform);
    glm_scale_uni(transform, 1.0F / 16);
    glm_translate(transform, middle);
    glm_rotate_y(transform, (float)-facing * GLM_PI_2f, transform);
    glm_translate_z(transform, -edges[2 - across] / 2 - 0.1F);
    glm_scale(transform, (vec3){-1.0F / TEXT_PIXELS, -1.0F / TEXT_PIXELS, 1});
    room[0] = edges[across] * TEXT_PIXELS - 2 * TEXT_MARGIN;
    room[1] = edges[1] * TEXT_PIXELS - 2 * TEXT_MARGIN;
}

/* A line that is a little too long is made smaller, and one that is far too long is broken too. */
static void add_sign(const Stage *stage, const HamletSign *sign) {
    mat4 transform;
    vec2 room;
    find_board(stage, sign, transform, room);
    if (room[0] <= 0 || room[1] <= 0 || glm_vec3_dot(transform[2], transform[3]) <= 0) {
        return; /* too small, or seen from behind */
    }
    Wrapped wrapped;
    for (int halves = 3; halves <= 8; halves++) {
        text_wrap(&wrapped, sign->text, (int)room[0] * halves / 2);
        if (wrapped.count <= HAMLET_SIGN_LINES * halves / 2) {
            break;
        }
    }
    float size = fminf(1, room[1] / (float)(MAX_OF(wrapped.count, 1) * LINE_HEIGHT));
    for (int i = 0; i < wrapped.count; i++) {
        size = fminf(size, room[0] / (float)MAX_OF(text_width(wrapped.lines[i]), 1));
    }
    for (int i = 0; i < wrapped.count; i++) {
        TextLine line;
        text_lay_out(&line, wrapped.lines[i], AS_FIRST_LETTER);
        text_draw(stage->batch, &line, size * (float)(1 - line.width) / 2,
                  size * ((float)((2 * i - wrapped.count) * LINE_HEIGHT) / 2 + 1), size, transform,
                  SIGN_INK);
    }
}

void signs_draw(Stage *stage) {
    static HamletSign signs[HAMLET_CHUNK_SIGNS];
    NearSigns near;
    near.count = near.furthest = 0;
    int32_t middle_x = (int32_t)floor(stage->view.eye[0] / CHUNK_BLOCKS);
    int32_t middle_z = (int32_t)floor(stage->view.eye[2] / CHUNK_BLOCKS);
    for (int32_t x = -SIGN_RADIUS_CHUNKS; x <= SIGN_RADIUS_CHUNKS; x++) {
        for (int32_t z = -SIGN_RADIUS_CHUNKS; z <= SIGN_RADIUS_CHUNKS; z++) {
            int32_t count = hamlet_signs(stage->session->client, middle_x + x, middle_z + z, signs,
                                         HAMLET_CHUNK_SIGNS);
            for (int32_t i = 0; i < count; i++) {
                keep_if_near(&near, &stage->view, &signs[i]);
            }
        }
    }
    /* Letters overlap, and would hide each other's edges. */
    glDepthMask(GL_FALSE);
    batch_begin(stage->batch, stage->view.matrix);
    for (int i = 0; i < near.count; i++) {
        add_sign(stage, &near.items[i].sign);
    }
    batch_flush(stage->batch);
    glDepthMask(GL_TRUE);
}
