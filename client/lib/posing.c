/* From a creature and its model to boxes in space. */
#include <math.h>

#include "client/lib/client.h"

_Static_assert((int)HAMLET_BOXES_MAX == MODEL_BOXES_MAX && HAMLET_SKINS_MAX == SKINS_MAX + 1 &&
                   (int)HAMLET_VOICE_STEP == VOICE_STEP && (int)HAMLET_AIMING == POSE_AIMING &&
                   COUNT_OF((HamletAnimation){0}.poses) >= POSE_COUNT,
               "the header's numbers are the protocol's");

static const double pi = 3.14159265358979323846;
static const double teleport_blocks = 8, full_stride_speed = 1.2, neck_degrees = 60;
static const double strike_s = 0.45, fall_s = 0.3;
static const float young_head = 1.35F;

/* ---- Over time ---- */

/* Closes all but 1/e of the gap in `lag_s`. */
static void ease(double *value, double target, double lag_s, double elapsed_s) {
    *value += (target - *value) * (1 - exp(-elapsed_s / lag_s));
}

static void ease_angle(double *angle, double target, double lag_s, double elapsed_s) {
    ease(angle, *angle + remainder(target - *angle, 360), lag_s, elapsed_s);
}

void hamlet_animate(HamletAnimation *it, const HamletCreature *creature, double elapsed_s) {
    double moved = hypot(creature->feet[0] - it->feet[0], creature->feet[2] - it->feet[2]);
    bool sleeps = creature->pose == HAMLET_SLEEPING;
    elapsed_s = elapsed_s > 0 ? MIN_OF(elapsed_s, 1) : 0;
    /* Nobody is seen to get into a bed, or out of one. */
    if (it->seconds == 0 || moved > teleport_blocks || sleeps != (it->poses[POSE_SLEEPING] > 0)) {
        /* Each has its own rhythm. */
        *it = (HamletAnimation){.yaw = creature->yaw,
                                .head_yaw = creature->yaw,
                                .seconds =
                                    1 + (double)(mix_bits((uint32_t)creature->id) % 6000) / 100};
        for (int pose = 0; pose < POSE_COUNT; pose++) {
            it->poses[pose] = pose == creature->pose;
        }
        moved = 0;
    }
    memcpy(it->feet, creature->feet, sizeof it->feet);
    it->seconds += elapsed_s;
    it->walked += creature->flags & HAMLET_YOUNG ? 2 * moved : moved;
    if (elapsed_s > 0) {
        ease(&it->stride, sleeps ? 0 : MIN_OF(moved / elapsed_s / full_stride_speed, 1), 0.1,
             elapsed_s);
    }
    bool is_idle = creature->pose == HAMLET_STANDING && it->stride < 0.2;
    ease_angle(&it->yaw, creature->yaw, is_idle ? 0.45 : 0.12, elapsed_s);
    ease_angle(&it->head_yaw, creature->yaw, 0.07, elapsed_s);
    ease(&it->head_pitch, sleeps ? 0 : creature->pitch, 0.1, elapsed_s);
    for (int pose = 0; pose < POSE_COUNT; pose++) {
        ease(&it->poses[pose], pose == creature->pose, 0.15, elapsed_s);
    }
    bool strikes =
        creature->flags & HAMLET_STRIKING || (it->striking_s > 0 && it->striking_s < strike_s);
    it->striking_s = strikes ? it->striking_s + elapsed_s : 0;
    it->dying_s = creature->flags & HAMLET_DYING ? it->dying_s + elapsed_s : 0;
}

/* ---- At one moment ---- */

/* Where a part's pivot and axes are. */
typedef struct {
    float origin[3], axes[3][3];
} Frame;

static void turn(Frame *frame, int from, int toward, float degrees) {
    if (degrees == 0) {
        return;
    }
    float sine = sinf(degrees * (float)pi / 180), cosine = cosf(degrees * (float)pi / 180);
    for (int i = 0; i < 3; i++) {
        float a = frame->axes[from][i], b = frame->axes[toward][i];
        frame->axes[from][i] = a * cosine + b * sine;
        frame->axes[toward][i] = b * cosine - a * sine;
    }
}

static Frame frame_within(Frame frame, const float place[PART_AXES], float scale) {
    for (int i = 0; i < 9; i++) {
        frame.origin[i % 3] += frame.axes[i / 3][i % 3] * place[i / 3];
        frame.axes[i / 3][i % 3] *= scale;
    }
    turn(&frame, PART_X, PART_Z, place[PART_YAW]);
    turn(&frame, PART_Y, PART_Z, place[PART_PITCH]);
    turn(&frame, PART_Y, PART_X, place[PART_ROLL]);
    return frame;
}

/* In pixels, of which `scale` make a block. */
static Frame whole_frame(const HamletCreature *creature, const HamletAnimation *animation,
                         const HamletCreatureKind *kind, int scale) {
    static const Frame world = {{0}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    double size = creature->flags & HAMLET_YOUNG ? 0.5 : 1;
    double fallen = pow(MIN_OF(animation->dying_s / fall_s, 1), 2);
    const float facing[PART_AXES] = {[PART_YAW] = (float)remainder(animation->yaw, 360)};
    const float falling[PART_AXES] = {
        (float)(-fallen * kind->height / 2),
        (float)(fallen * kind->width * 0.4), [PART_ROLL] = (float)(fallen * 90)};
    return frame_within(frame_within(world, facing, (float)size), falling, 1 / (float)scale);
}

/* `phase` is from 0 to 1. It rests at each key, so two keys make a sine wave. */
static double track_at(const Track *track, double phase) {
    double at = phase * track->key_count;
    int key = at >= 0 && at < track->key_count ? (int)at : 0;
    int from = track->keys[key], to = track->keys[(key + 1) % track->key_count];
    return from == to ? from : from + (to - from) * (1 - cos((at - key) * pi)) / 2;
}

static void play_animations(const CreatureModel *model, int variant, const HamletAnimation *now,
                            float places[][PART_AXES]) {
    double weights[ANIMATION_COUNT], phases[ANIMATION_COUNT];
    for (int i = 0; i < ANIMATION_COUNT; i++) {
        double loops = (i == ANIMATION_WALK ? now->walked : now->seconds) * 100 / model->periods[i];
        phases[i] = loops - floor(loops);
        weights[i] = i < POSE_COUNT ? now->poses[i] : now->stride;
    }
    weights[POSE_STANDING] = 1 - now->poses[POSE_SLEEPING];
    weights[ANIMATION_STRIKE] = now->striking_s > 0 && now->striking_s < strike_s;
    phases[ANIMATION_STRIKE] = now->striking_s / strike_s;
    for (const Track *it = model->tracks; it < model->tracks + model->track_count; it++) {
        if (it->animation < ANIMATION_COUNT && weights[it->animation] > 0.001 &&
            it->variants >> variant & 1) {
            places[it->part][it->axis] +=
                (float)(weights[it->animation] * track_at(it, phases[it->animation]) / MODEL_UNIT);
        }
    }
}

static void place_parts(const CreatureModel *model, int variant, bool is_young,
                        const HamletAnimation *animation, Frame whole, Frame *frames) {
    float places[MODEL_PARTS_MAX][PART_AXES] = {0};
    play_animations(model, variant, animation, places);
    double aside = remainder(animation->head_yaw - animation->yaw, 360);
    for (int i = 0; i < model->part_count; i++) {
        const ModelPart *part = &model->parts[i];
        for (int axis = 0; axis < PART_AXES; axis++) {
            places[i][axis] += (float)part->rest[axis] / MODEL_UNIT;
        }
        if (part->looks) {
            places[i][PART_YAW] += (float)CLAMP(aside, -neck_degrees, neck_degrees);
            places[i][PART_PITCH] +=
                (float)CLAMP(animation->head_pitch, -neck_degrees, neck_degrees);
        }
        frames[i] = frame_within(part->parent == NO_PARENT ? whole : frames[part->parent],
                                 places[i], part->looks && is_young ? young_head : 1);
    }
}

static HamletBox box_in(const Frame *frame, const ModelBox *box) {
    HamletBox posed = {.glows = box->glows};
    memcpy(posed.corner, frame->origin, sizeof posed.corner);
    for (int edge = 0; edge < 3; edge++) {
        float low = (float)box->corners[0][edge] / MODEL_UNIT;
        posed.pixels[edge] = (float)box->corners[1][edge] / MODEL_UNIT - low;
        for (int i = 0; i < 3; i++) {
            posed.corner[i] += frame->axes[edge][i] * low;
            posed.edges[edge][i] = frame->axes[edge][i] * posed.pixels[edge];
        }
    }
    return posed;
}

static HamletBox plain_box(const HamletCreatureKind *kind, const Frame *whole) {
    const double most = INT16_MAX, fine = TILE_EDGE * MODEL_UNIT;
    int16_t half = (int16_t)CLAMP(kind->width * fine / 2, 0, most);
    int16_t top = (int16_t)CLAMP(kind->height * fine, 0, most);
    return box_in(whole,
                  &(ModelBox){.corners = {{(int16_t)-half, 0, (int16_t)-half}, {half, top, half}}});
}

/* The first stands in for one that the model lacks. */
static int variant_named(const CreatureModel *model, const char *name) {
    int variant = model->variant_count - 1;
    while (variant > 0 && strcmp(model->variants[variant].name, name) != 0) {
        variant--;
    }
    return variant;
}

static bool is_shown(Showing showing, int variant, const HamletCreature *creature) {
    bool is_posed = creature->pose >= 0 && creature->pose < POSE_COUNT;
    int states = (creature->flags & HAMLET_YOUNG ? STATE_YOUNG : 0) |
                 (creature->flags & HAMLET_SHORN ? STATE_SHORN : 0) |
                 STATE_FIRST_POSE << (is_posed ? creature->pose : POSE_STANDING);
    return showing.variants >> variant & 1 && (states & showing.when) == showing.when &&
           !(states & showing.unless);
}

int32_t hamlet_creature_boxes(const HamletClient *client, const HamletCreature *creature,
                              const HamletAnimation *animation, HamletBox *boxes,
                              int32_t capacity) {
    HamletCreatureKind kind;
    if (!hamlet_creature_kind(client, creature->kind, &kind)) {
        return 0;
    }
    const HeldModel *held = client_assets_model(&client->assets, kind.model);
    Frame whole = whole_frame(creature, animation, &kind, held ? held->model.scale : TILE_EDGE);
    if (!held) {
        if (capacity > 0) {
            boxes[0] = plain_box(&kind, &whole);
        }
        return 1;
    }
    const CreatureModel *model = &held->model;
    int variant =
        variant_named(model, hamlet_variant_name(client, creature->kind, creature->variant));
    Frame frames[MODEL_PARTS_MAX];
    place_parts(model, variant, creature->flags & HAMLET_YOUNG, animation, whole, frames);
    int32_t count = 0;
    for (const ModelBox *box = model->boxes; box < model->boxes + model->box_count; box++) {
        if (!is_shown(box->showing, variant, creature) || count++ >= capacity) {
            continue;
        }
        boxes[count - 1] = box_in(&frames[box->part], box);
        for (int face = 0; face < FACE_COUNT; face++) {
            boxes[count - 1].skins[face] =
                (uint16_t)(held->first_skin + model->variants[variant].skins[box->textures[face]]);
        }
    }
    return count;
}

const uint8_t *hamlet_skin(const HamletClient *client, int32_t skin) {
#define FOUR(...) __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__
    static const uint8_t plain[SKIN_BYTES] = {FOUR(FOUR(FOUR(FOUR(170, 165, 160, 255))))};
    ARRAY_EACH (i, &client->assets.models) {
        const HeldModel *held = client->assets.models.items[i];
        size_t own = (size_t)skin - held->first_skin;
        if (own < held->model.skins.size / SKIN_BYTES) {
            return held->model.skins.data + own * SKIN_BYTES;
        }
    }
    return skin == 0 ? plain : NULL;
}
