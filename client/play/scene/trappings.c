/* What goes with creatures: leads, hearts, shadows and arrows. */
#include "client/play/scene/stage.h"

enum { LEAD_PIECES = 10, HEARTS = 3, HEART_MS = 1500, NEAR_BLOCKS = 32 };

static void add_plain_box(const Stage *stage, const vec3 low, const vec3 high, mat4 transform,
                          Colour colour) {
    batch_add_box(stage->batch, low, high, SIX(art_tile(ART_PLAIN)), transform, colour);
}

/* It flies along -z, with its tip at the origin, in sixteenths of a block. */
static void add_arrow(const Stage *stage, const HamletArrow *arrow) {
    Colour light = daylight_at(&stage->daylight, stage->session, arrow->tip);
    mat4 transform;
    view_place(&stage->view, arrow->tip[0], arrow->tip[1], arrow->tip[2], transform);
    if (hypotf(transform[3][0], transform[3][2]) > stage->daylight.near_sight) {
        return;
    }
    glm_rotate_y(transform, glm_rad((float)-arrow->yaw), transform);
    glm_rotate_x(transform, glm_rad((float)arrow->pitch), transform);
    glm_scale_uni(transform, 1.0F / 16);
    add_plain_box(stage, (vec3){-0.6F, -0.6F, 0}, (vec3){0.6F, 0.6F, 2}, transform,
                  colour_times(light, 0xB4BAC2FF));
    add_plain_box(stage, (vec3){-0.35F, -0.35F, 2}, (vec3){0.35F, 0.35F, 12}, transform,
                  colour_times(light, 0xA87C48FF));
    for (int vane = 0; vane < 2; vane++) {
        add_plain_box(stage, (vec3){-1.5F, -0.1F, 8.5F}, (vec3){1.5F, 0.1F, 11.8F}, transform,
                      light);
        glm_rotate_z(transform, GLM_PI_2f, transform);
    }
}

/* From the eye. False if that player is not to be seen. */
static bool find_hand(const Stage *stage, int32_t player, vec3 hand) {
    const Body *body = &stage->game->player.body;
    const Crowd *crowd = &stage->game->crowd;
    HamletEntity holder = {{body->eye[0], body->eye[1] - EYE_BLOCKS + 0.4, body->eye[2]},
                           body->yaw,
                           .id = stage->session->status.player};
    for (int i = 0; i < crowd->count; i++) {
        const HamletEntity *other = &crowd->members[i].shown;
        holder = other->id == player && other->kind == HAMLET_PLAYER ? *other : holder;
    }
    double yaw = holder.yaw * M_PI / 180;
    view_offset(&stage->view, holder.feet[0] + 0.34 * cos(yaw), holder.feet[1] + 0.75,
                holder.feet[2] + 0.34 * sin(yaw), hand);
    return holder.id == player;
}

static void add_lead(const Stage *stage, const Beast *beast, vec3 feet) {
    vec3 hand, last;
    vec3 neck = {feet[0], feet[1] + 0.75F * (float)beast_height(beast, stage->session), feet[2]};
    if (!find_hand(stage, beast->shown.leader, hand)) {
        return;
    }
    Colour light = daylight_of_level(&stage->daylight, beast->light);
    glm_vec3_copy(neck, last);
    for (int piece = 1; piece <= LEAD_PIECES; piece++) {
        float share = (float)piece / LEAD_PIECES;
        vec3 next, way;
        glm_vec3_lerp(neck, hand, share, next);
        next[1] -= 1.2F * share * (1 - share);
        glm_vec3_sub(next, last, way);
        mat4 transform;
        glm_translate_make(transform, last);
        glm_rotate_y(transform, atan2f(way[0], way[2]), transform);
        glm_rotate_x(transform, -atan2f(way[1], hypotf(way[0], way[2])), transform);
        add_plain_box(stage, (vec3){-0.018F, -0.018F, 0},
                      (vec3){0.018F, 0.018F, glm_vec3_norm(way)}, transform,
                      colour_times(light, piece % 2 ? 0xB08C58FF : 0x86643AFF));
        glm_vec3_copy(next, last);
    }
}

void trappings_add_solid(const Stage *stage) {
    const Herd *herd = &stage->game->herd;
    for (int i = 0; i < herd->arrow_count; i++) {
        add_arrow(stage, &herd->arrows[i]);
    }
    ARRAY_EACH (i, &herd->beasts) {
        const HamletCreature *shown = &herd->beasts.items[i].shown;
        if (shown->leader) {
            vec3 feet;
            view_offset(&stage->view, shown->feet[0], shown->feet[1], shown->feet[2], feet);
            add_lead(stage, &herd->beasts.items[i], feet);
        }
    }
}

/* Each follows from the time and the creature, so none is remembered. */
static void add_heart(const Stage *stage, const Beast *beast, mat4 feet, int heart) {
    /* From left, top, to right, bottom. */
    static const float rows[][4] = {{-3, 3, -1, 2}, {1, 3, 3, 2},    {-4, 2, 4, 0},
                                    {-3, 0, 3, -1}, {-2, -1, 2, -2}, {-1, -2, 1, -3}};
    uint64_t time_ms = stage->session->now_ms + (uint64_t)heart * HEART_MS / HEARTS +
                       mix_bits((uint32_t)beast->shown.id) % HEART_MS;
    uint64_t bits = mix_bits(time_ms / HEART_MS * HEARTS + (uint64_t)heart);
    float age = (float)(time_ms % HEART_MS) / HEART_MS;
    mat4 transform;
    glm_translate_to(feet,
                     (vec3){(float)(bits & 255) / 320 - 0.4F,
                            (float)beast_height(beast, stage->session) + 0.7F * age,
                            (float)(bits >> 8 & 255) / 320 - 0.4F},
                     transform);
    glm_rotate_y(transform, glm_rad((float)-stage->game->player.body.yaw), transform);
    glm_scale_uni(transform, 0.03F);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Panel panel =
            panel_flat(rows[i][0], rows[i][1], rows[i][2], rows[i][3], art_tile(ART_PLAIN));
        batch_add(stage->batch, &panel, transform, colour_faded(0xF0385CFF, 3 * (1 - age)));
    }
}

/* Only under one that stands on a block, where it shows that it does. */
static void add_shadow(const Stage *stage, const Beast *beast, mat4 feet) {
    const HamletCreature *shown = &beast->shown;
    HamletCreatureKind kind;
    hamlet_creature_kind(stage->session->client, shown->kind, &kind);
    HamletBlock under = session_properties(
        stage->session,
        session_block_at(stage->session,
                         (double[]){shown->feet[0], shown->feet[1] - 0.02, shown->feet[2]}));
    if (!under.collides || shown->pose == HAMLET_SLEEPING) {
        return;
    }
    float half = (float)kind.width * (shown->flags & HAMLET_YOUNG ? 0.25F : 0.5F);
    Panel panel = panel_flat(-half, -half, half, half, art_tile(ART_PLAIN));
    mat4 transform;
    glm_translate_to(feet, (vec3){0, 0.015F, 0}, transform);
    glm_rotate_y(transform, glm_rad((float)-beast->animation.yaw), transform);
    glm_rotate_x(transform, GLM_PI_2f, transform);
    batch_add(stage->batch, &panel, transform,
              colour_faded(0x00000040, 2 - 2 * glm_vec3_norm(feet[3]) / NEAR_BLOCKS));
}

void trappings_add_clear(const Stage *stage) {
    ARRAY_EACH (i, &stage->game->herd.beasts) {
        const Beast *beast = &stage->game->herd.beasts.items[i];
        mat4 feet;
        view_place(&stage->view, beast->shown.feet[0], beast->shown.feet[1], beast->shown.feet[2],
                   feet);
        if (glm_vec3_norm(feet[3]) > MIN_OF(NEAR_BLOCKS, stage->daylight.near_sight)) {
            continue;
        }
        add_shadow(stage, beast, feet);
        for (int heart = 0; heart < HEARTS && beast->shown.flags & HAMLET_IN_LOVE; heart++) {
            add_heart(stage, beast, feet, heart);
        }
    }
}
