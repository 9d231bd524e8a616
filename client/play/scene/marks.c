/* What is drawn on single cells: the outline, cracks, debris, and a machine's wrong cell. */
#include "client/play/scene/stage.h"

enum { DEBRIS_MS = 600, DEBRIS_PIECES = 24 };

static const int32_t whole_cell[6] = {0, 0, 0, 16, 16, 16};

static void place_at_cell(const Stage *stage, const int32_t cell[3], mat4 transform) {
    view_place(&stage->view, cell[0], cell[1], cell[2], transform);
}

static void add_grown_box(const Stage *stage, const int32_t box[6], mat4 transform, int art,
                          Colour colour) {
    vec3 low, high;
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = (float)box[axis] / 16 - 0.003F;
        high[axis] = (float)box[axis + 3] / 16 + 0.003F;
    }
    batch_add_box(stage->batch, low, high, SIX(art_tile(art)), transform, colour);
}

/* Edges are thin bars, as OpenGL promises no line wider than a pixel. */
static void add_edges(const Stage *stage, const int32_t box[6], mat4 transform, float weight,
                      Colour colour) {
    float half = weight * (0.002F + 0.0018F * glm_vec3_norm(transform[3]));
    for (int edge = 0; edge < 12; edge++) {
        vec3 low, high;
        for (int i = 0; i < 3; i++) {
            int axis = (edge / 4 + i) % 3, side = i < 2 && edge >> i & 1 ? 3 : 0;
            low[axis] = (float)box[axis + side] / 16 - half;
            high[axis] = (float)box[axis + (i < 2 ? side : 3)] / 16 + half;
        }
        batch_add_box(stage->batch, low, high, SIX(art_tile(ART_PLAIN)), transform, colour);
    }
}

static void add_target(const Stage *stage) {
    const Player *player = &stage->game->player;
    const HamletAim *aim = &player->hands.aim;
    HamletBlock about = session_properties(stage->session, player->hands.target);
    mat4 transform;
    place_at_cell(stage, (int32_t[]){aim->x, aim->y, aim->z}, transform);
    add_edges(stage, about.outline, transform, 1, 0x00000070);
    double progress = hands_dig_progress(player);
    for (int i = 0; i < about.box_count && progress > 0; i++) {
        add_grown_box(stage, about.boxes[i], transform,
                      ART_CRACKS + (int)MIN_OF(progress * CRACK_STAGES, CRACK_STAGES - 1), WHITE);
    }
}

static void add_debris(const Stage *stage, const Mark *broken) {
    float age_s = (float)(stage->session->now_ms - broken->since_ms) / 1000;
    const int32_t *cell = broken->cell;
    Colour light = daylight_at(&stage->daylight, stage->session, stage->view.eye);
    int tile = session_properties(stage->session, broken->block).tiles[HAMLET_NORTH];
    uint64_t dice = broken->since_ms;
    for (int piece = 0; piece < DEBRIS_PIECES; piece++) {
        uint64_t bits = next_random(&dice);
        vec3 at;
        for (int axis = 0; axis < 3; axis++) {
            at[axis] = 0.5F + ((float)(bits >> 8 * axis & 255) / 320 - 0.4F) * (1 + 3 * age_s);
        }
        float size = 0.07F * (1 - age_s), u = (float)(bits >> 24 & 3) / 4,
              v = (float)(bits >> 26 & 3) / 4;
        Panel panel = panel_flat(-size, size, size, -size, tile);
        for (int corner = 0; corner < 4; corner++) {
            panel.uvs[corner][0] = u + panel.uvs[corner][0] / 4;
            panel.uvs[corner][1] = v + panel.uvs[corner][1] / 4;
        }
        panel.shade = 0.8F;
        mat4 transform;
        place_at_cell(stage, cell, transform);
        at[1] += (2 - 8 * age_s) * age_s;
        glm_translate(transform, at);
        glm_rotate_y(transform, glm_rad((float)-stage->game->player.body.yaw), transform);
        glm_rotate_x(transform, glm_rad((float)stage->game->player.body.pitch), transform);
        batch_add(stage->batch, &panel, transform, light);
    }
}

/* It shows through all else, as the cell may be inside the machine. Red turns green once the block
 * that belongs there is in place. */
static void add_miss(const Stage *stage, const Mark *miss) {
    const int32_t *cell = miss->cell;
    bool mended = hamlet_block(stage->session->client, cell[0], cell[1], cell[2]) == miss->block;
    Colour colour = mended ? 0x40E050FF : 0xFF3028FF;
    mat4 transform;
    place_at_cell(stage, cell, transform);
    double pulse = sin((double)stage->session->now_ms / 160);
    add_grown_box(stage, whole_cell, transform, ART_PLAIN, colour_faded(colour, 0.2 + pulse / 14));
    add_edges(stage, whole_cell, transform, 1.7F, colour);
}

void marks_draw(Stage *stage) {
    const Hands *hands = &stage->game->player.hands;
    batch_begin(stage->batch, stage->view.matrix);
    if (hands->broken.since_ms && stage->session->now_ms - hands->broken.since_ms < DEBRIS_MS) {
        add_debris(stage, &hands->broken);
    }
    if (hands->target > 0) {
        add_target(stage);
    }
    batch_flush(stage->batch);
    if (hands->miss.since_ms) {
        glDisable(GL_DEPTH_TEST);
        add_miss(stage, &hands->miss);
        batch_flush(stage->batch);
        glEnable(GL_DEPTH_TEST);
    }
}
