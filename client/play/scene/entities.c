/* Players, falling blocks and items. */
#include "client/play/scene/stage.h"

enum { PILES_SHOWN_MAX = 256, PILE_RADIUS_CHUNKS = 2, RAISE_MS = 180 };

#define SKIN 0xDDA982FFU
#define ARMOUR 0xC4C8D0FFU
#define WOUND 0xFF6060FFU

static Colour shirt_of(int32_t player) {
    static const Colour shirts[] = {0x3F8F8AFF, 0xB5483AFF, 0x4A6FB5FF, 0xD1A038FF,
                                    0x7B54A3FF, 0x5C9440FF, 0xC96F2EFF, 0xC7648FFF};
    return shirts[(uint32_t)player % COUNT_OF(shirts)];
}

/* It hangs from the origin, in sixteenths of a block, and ends in a hand or a boot. */
static void add_limb(Batch *batch, mat4 joint, float covered, Colour cloth, Colour end) {
    batch_add_box(batch, (vec3){-2, -covered, -2}, (vec3){2, 0, 2}, SIX(art_tile(ART_CLOTH)), joint,
                  cloth);
    batch_add_box(batch, (vec3){-1.9F, -12, -1.9F}, (vec3){1.9F, -covered, 1.9F},
                  SIX(art_tile(ART_CLOTH)), joint, end);
}

static void joint_at(mat4 body, vec3 place, float lean, mat4 joint) {
    glm_translate_to(body, place, joint);
    glm_rotate_x(joint, lean, joint);
}

static void add_head(Batch *batch, mat4 neck, Colour light) {
    const int hair = art_tile(ART_HAIR), side = art_tile(ART_HEAD_SIDE);
    batch_add_box(batch, (vec3){-4, 0, -4}, (vec3){4, 8, 4},
                  (const int[6]){art_tile(ART_FACE), side, hair, side, hair, hair}, neck, light);
}

/* At the end of an arm. */
static void add_held(const Stage *stage, int32_t item, mat4 arm, Colour light) {
    const Model *model = models_item(stage->models, item);
    glm_translate(arm, (vec3){0, -12, model->is_flat ? -5 : -2});
    glm_rotate_y(arm, GLM_PI_2f, arm);
    glm_rotate_z(arm, model->is_flat ? -GLM_PI_4f : 0, arm);
    glm_scale_uni(arm, model->is_flat ? 12 : 6);
    glm_translate(arm, (vec3){-0.5F, -0.5F, -0.5F});
    model_draw(model, stage->batch, arm, light);
}

static void add_player(const Stage *stage, const Neighbour *member) {
    const HamletEntity *shown = &member->shown;
    Colour light = daylight_at(&stage->daylight, stage->session,
                               (double[]){shown->feet[0], shown->feet[1] + 0.2, shown->feet[2]});
    light = shown->flags & HAMLET_HURT ? colour_times(light, WOUND) : light;
    Colour shirt = colour_times(light, shown->worn[1] ? ARMOUR : shirt_of(shown->id));
    mat4 body, joint;
    view_place(&stage->view, shown->feet[0], shown->feet[1], shown->feet[2], body);
    if (glm_vec3_distance(body[3], (vec3){0, (float)-EYE_BLOCKS, 0}) < 0.5F ||
        hypotf(body[3][0], body[3][2]) > stage->daylight.near_sight) {
        return; /* round the eye, or past the fog */
    }
    glm_rotate_y(body, glm_rad((float)-shown->yaw), body);
    glm_scale_uni(body, 1.8F / 32);
    batch_add_box(stage->batch, (vec3){-4, 12, -2}, (vec3){4, 24, 2}, SIX(art_tile(ART_CLOTH)),
                  body, shirt);
    joint_at(body, (vec3){0, 24, 0}, glm_rad((float)shown->pitch), joint);
    add_head(stage->batch, joint, light);
    if (shown->worn[0]) {
        batch_add_box(stage->batch, (vec3){-4.5F, 5.5F, -4.5F}, (vec3){4.5F, 8.5F, 4.5F},
                      SIX(art_tile(ART_CLOTH)), joint, colour_times(light, ARMOUR));
    }
    for (int side = -1; side <= 1; side += 2) {
        float lean = (float)(side * sin(member->walked * 2.2) * member->stride * 0.8);
        joint_at(body, (vec3){2.0F * (float)side, 12, 0}, lean, joint);
        add_limb(stage->batch, joint, 9, colour_times(light, shown->worn[2] ? ARMOUR : 0x4B4A5EFF),
                 colour_times(light, shown->worn[3] ? ARMOUR : 0x4A3424FF));
        bool is_raised = shown->flags & (HAMLET_DRAWING | (side > 0 ? HAMLET_STRIKING : 0));
        joint_at(body, (vec3){6.0F * (float)side, 24, 0},
                 is_raised ? glm_rad(90 + (float)shown->pitch) : -lean, joint);
        add_limb(stage->batch, joint, 7, shirt, colour_times(light, SKIN));
        if (side > 0 && shown->held) {
            add_held(stage, shown->held, joint, light);
        }
    }
}

static void add_falling_block(const Stage *stage, const HamletEntity *shown) {
    mat4 transform;
    view_place(&stage->view, shown->feet[0] - 0.5, shown->feet[1], shown->feet[2] - 0.5, transform);
    model_draw(models_block(stage->models, shown->block), stage->batch, transform,
               daylight_at(&stage->daylight, stage->session, shown->feet));
}

void entities_add_players(const Stage *stage) {
    for (int i = 0; i < stage->game->crowd.count; i++) {
        const Neighbour *member = &stage->game->crowd.members[i];
        if (member->shown.kind == HAMLET_PLAYER) {
            add_player(stage, member);
        } else if (member->shown.kind == HAMLET_FALLING_BLOCK) {
            add_falling_block(stage, &member->shown);
        }
    }
}

static void add_pile(const Stage *stage, const HamletPile *pile) {
    const Model *model = models_item(stage->models, pile->stack.item);
    uint64_t dice = mix_bits((uint64_t)pile->x * 961 + (uint64_t)pile->z * 31 + pile->stack.item);
    double phase = (double)stage->session->now_ms / 900 + (double)(dice & 63);
    double at[3] = {pile->x + 0.3 + (double)(dice >> 8 & 63) / 160,
                    pile->y + 0.2 + sin(phase * 2) / 16,
                    pile->z + 0.3 + (double)(dice >> 16 & 63) / 160};
    Colour light = daylight_at(&stage->daylight, stage->session, at);
    mat4 transform;
    view_place(&stage->view, at[0], at[1], at[2], transform);
    glm_rotate_y(transform, (float)fmod(phase, 2 * M_PI), transform);
    glm_scale_uni(transform, model->is_flat ? 0.45F : 0.26F);
    glm_translate(transform, (vec3){-0.5F, 0, -0.5F});
    for (int copy = 0; copy <= (pile->stack.count > 1); copy++) {
        model_draw(model, stage->batch, transform, light);
        glm_translate(transform, (vec3){0.2F, 0.15F, 0.2F});
    }
}

void entities_add_piles(const Stage *stage) {
    int32_t middle_x = (int32_t)floor(stage->view.eye[0] / CHUNK_BLOCKS);
    int32_t middle_z = (int32_t)floor(stage->view.eye[2] / CHUNK_BLOCKS);
    for (int32_t x = -PILE_RADIUS_CHUNKS; x <= PILE_RADIUS_CHUNKS; x++) {
        for (int32_t z = -PILE_RADIUS_CHUNKS; z <= PILE_RADIUS_CHUNKS; z++) {
            HamletPile piles[PILES_SHOWN_MAX];
            int32_t count = hamlet_piles(stage->session->client, middle_x + x, middle_z + z, piles,
                                         PILES_SHOWN_MAX);
            for (int32_t i = 0; i < MIN_OF(count, PILES_SHOWN_MAX); i++) {
                add_pile(stage, &piles[i]);
            }
        }
    }
}

/* From 0 to 1 over that time, and then 1. */
static float progress(const Session *session, uint64_t since_ms, int duration_ms) {
    return glm_clamp_zo((float)(session->now_ms - since_ms) / (float)duration_ms);
}

static void place_hand(const Stage *stage, mat4 transform) {
    const Player *player = &stage->game->player;
    float swing = progress(stage->session, player->hands.swung_ms, SWING_MS);
    float lowered = 1 - progress(stage->session, player->hotbar.changed_ms, RAISE_MS);
    float reach = sinf(sqrtf(swing) * GLM_PIf);
    vec2 sway;
    view_sway(&player->body, sway);
    glm_translate_make(
        transform,
        (vec3){0.34F * stage->view.aspect - 0.3F * reach + 0.03F * sway[0],
               -0.46F + 0.1F * sinf(sqrtf(swing) * 2 * GLM_PIf) + 0.03F * sway[1] - 0.5F * lowered,
               -0.85F - 0.15F * reach});
    glm_rotate_y(transform, 0.3F * reach, transform);
    glm_rotate_x(transform, -0.9F * reach, transform);
}

/* Food goes to the mouth, and bobs with each bite. A bow that is drawn comes to the middle. */
static void raise_hand(const Stage *stage, mat4 transform) {
    const Session *session = stage->session;
    float chewed = session->ate_ms ? progress(session, session->ate_ms, CHEWING_MS) : 1;
    float raised = MIN_OF(3 * sinf(chewed * GLM_PIf), 1);
    float bite = sinf(chewed * 2 * GLM_PIf * CHEWING_MS / BITE_MS);
    float drawn = sqrtf((float)weapons_draw_progress(&stage->game->player));
    float side = transform[3][0];
    glm_vec3_muladds((vec3){-0.85F * side, 0.02F + 0.025F * bite, 0.15F}, raised, transform[3]);
    glm_rotate_y(transform, 0.9F * raised, transform);
    glm_vec3_muladds((vec3){-0.6F * side, 0.17F, 0.2F}, drawn, transform[3]);
    glm_rotate_z(transform, 0.25F * drawn, transform);
}

void entities_draw_hand(const Stage *stage) {
    const Player *player = &stage->game->player;
    int32_t item = hotbar_held(&player->hotbar, stage->session);
    const Model *model = models_item(stage->models, item);
    Colour light = daylight_at(&stage->daylight, stage->session, stage->view.eye);
    mat4 lens, transform;
    glm_perspective(glm_rad(70), stage->view.aspect, 0.05F, 10, lens);
    place_hand(stage, transform);
    raise_hand(stage, transform);
    glClear(GL_DEPTH_BUFFER_BIT);
    batch_begin(stage->batch, lens);
    if (!item) {
        glm_translate(transform, (vec3){0.06F, -0.2F, 0.26F});
        glm_rotate_y(transform, 0.2F, transform);
        glm_rotate_x(transform, 2.2F, transform);
        glm_scale_uni(transform, 0.048F);
        add_limb(stage->batch, transform, 6,
                 colour_times(light, shirt_of(stage->session->status.player)),
                 colour_times(light, SKIN));
    } else {
        glm_translate_y(transform, model->is_flat ? 0.13F : -0.03F);
        glm_rotate_y(transform, model->is_flat ? 1.95F : 0.7F, transform);
        glm_rotate_z(transform, model->is_flat ? 0.3F : 0, transform);
        glm_scale_uni(transform, model->is_flat ? 0.48F : 0.31F);
        glm_translate(transform, (vec3){-0.5F, -0.5F, -0.5F});
        model_draw(model, stage->batch, transform, light);
    }
    batch_flush(stage->batch);
}
