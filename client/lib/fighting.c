/* Aiming at creatures and players, and what is done to them. */
#include <math.h>

#include "base/text.h"
#include "client/lib/client.h"
#include "protocol/motion/blows.h"

_Static_assert(HAMLET_BLOW_MS == BLOW_TICKS * HAMLET_STEP_MS &&
                   HAMLET_DRAW_MS_MIN == DRAW_TICKS_MIN * HAMLET_STEP_MS &&
                   HAMLET_DRAW_MS_MAX == DRAW_TICKS_MAX * HAMLET_STEP_MS &&
                   (int)HAMLET_NAME_BYTES == CREATURE_NAME_MAX,
               "the header's numbers are the protocol's");

/* Something that can be struck, where it was in a tick. */
typedef struct {
    uint32_t id;
    int32_t kind;
    int64_t tick;
    Vector feet;
    BodySize size;
} Figure;

typedef ARRAY(Figure) Figures;

/* A program draws a player somewhere along their last few places, so each of those counts. */
static Figures figures_now(const HamletClient *client) {
    Figures figures = {0};
    uint32_t now_ms = client_now_ms(client);
    int64_t shown_ms = fauna_shown_ms(&client->fauna, now_ms);
    size_t cursor = 0;
    for (const KnownCreature *it; (it = fauna_next(&client->fauna, shown_ms, &cursor));) {
        Waypoint shown = creature_shown_at(it, shown_ms);
        if (!it->is_dying) {
            ARRAY_PUSH(&figures, (Figure){it->record.id, it->record.kind, shown.tick, shown.feet,
                                          fauna_body(&client->fauna, it)});
        }
    }
    ARRAY_EACH (i, &client->others.sightings) {
        const Sighting *it = &client->others.sightings.items[i];
        Vector feet = entity_decode(&(Reader){{it->record, ENTITY_BYTES}}).feet;
        for (int age = 0; age < SIGHTING_PLACES && sighting_is_recent(it, now_ms); age++) {
            ARRAY_PUSH(&figures, (Figure){it->id, -1, client->others.tick - age,
                                          point_near(it->places[age], feet), PLAYER_BODY});
        }
    }
    return figures;
}

static int64_t distance_to(const HamletClient *client, const Figure *figure,
                           const HamletTarget *target) {
    BlockOverride overrides[FORESEEN_MAX];
    Space space = client_space(client, overrides);
    return blow_distance(&space, eye_position(client->prediction.motion.feet),
                         look_of_degrees(target->yaw, target->pitch), figure->feet, figure->size,
                         0);
}

int32_t hamlet_target_along(const HamletClient *client, HamletTarget *target) {
    Figures figures = figures_now(client);
    int64_t nearest = INT64_MAX;
    *target = (HamletTarget){target->yaw, target->pitch};
    ARRAY_EACH (i, &figures) {
        const Figure *it = &figures.items[i];
        int64_t distance = distance_to(client, it, target);
        if (distance >= 0 && distance < nearest) {
            nearest = distance;
            *target =
                (HamletTarget){target->yaw, target->pitch, it->tick, (int32_t)it->id, it->kind};
        }
    }
    ARRAY_FREE(&figures);
    return nearest < INT64_MAX;
}

/* Its middle first, and last if no point will do. */
static bool find_look(const HamletClient *client, const Figure *figure, HamletTarget *target) {
    static const double fractions[] = {0.5, 0.9, 0.1};
    Vector eye = eye_position(client->prediction.motion.feet);
    Bounds bounds = body_bounds(figure->feet, figure->size, 0);
    for (int point = 0; point <= 27; point++) {
        double way[3];
        for (int axis = 0, rest = point; axis < 3; axis++, rest /= 3) {
            way[axis] =
                (double)(bounds.min.axis[axis] - eye.axis[axis]) +
                (double)(bounds.max.axis[axis] - bounds.min.axis[axis]) * fractions[rest % 3];
        }
        angles_toward(way, &target->yaw, &target->pitch);
        if (distance_to(client, figure, target) >= 0) {
            return true;
        }
    }
    return false;
}

int32_t hamlet_target_at(const HamletClient *client, HamletTarget *target) {
    Figures figures = figures_now(client);
    *target = (HamletTarget){.id = target->id};
    target->tick = fauna_shown_ms(&client->fauna, client_now_ms(client)) / HAMLET_STEP_MS;
    bool is_met = false;
    for (size_t i = 0; i < figures.count && !is_met; i++) {
        const Figure *it = &figures.items[i];
        if (it->id == (uint32_t)target->id) {
            target->tick = it->tick;
            target->kind = it->kind;
            is_met = find_look(client, it, target);
        }
    }
    ARRAY_FREE(&figures);
    return is_met;
}

/* It aims higher by what the arrow drops on the way, until that no longer changes. */
int32_t hamlet_aim_arrow(const HamletClient *client, const double point[3], double *yaw,
                         double *pitch) {
    double eye[3], drop = 0, change = 1;
    to_blocks(eye_position(client->prediction.motion.feet), eye);
    for (int round = 0; round < 100 && change > 0.001 && drop < 1000; round++) {
        double way[3] = {point[0] - eye[0], point[1] - eye[1] + drop, point[2] - eye[2]};
        double ticks = hypot(hypot(way[0], way[2]), way[1]) * UNIT / ARROW_SPEED;
        change = ticks * (ticks + 1) / 2 * ARROW_GRAVITY / UNIT - drop;
        drop += change;
        angles_toward(way, yaw, pitch);
        change = fabs(change);
    }
    return change <= 0.001;
}

static Message swing_at(MessageType type, const HamletTarget *target) {
    Look look = look_of_degrees(target->yaw, target->pitch);
    return (Message){type, .swing = {look.yaw, look.pitch, (uint32_t)target->id,
                                     CLAMP(target->tick, 0, COUNTER_MAX)}};
}

int64_t hamlet_attack(HamletClient *client, const HamletTarget *target) {
    return send_request(client, swing_at(MESSAGE_ATTACK, target));
}

int64_t hamlet_interact(HamletClient *client, const HamletTarget *target, const char *name) {
    Message message = swing_at(MESSAGE_INTERACT, target);
    name = text_or_empty(name);
    text_print(message.swing.text, sizeof message.swing.text, "%s", name);
    return strlen(name) <= CREATURE_NAME_MAX ? send_request(client, message) : 0;
}

int64_t hamlet_draw_bow(HamletClient *client) {
    return send_request(client, (Message){MESSAGE_DRAW});
}

int64_t hamlet_shoot(HamletClient *client, double yaw, double pitch, int32_t drawn_ms) {
    Message message = swing_at(MESSAGE_SHOOT, &(HamletTarget){yaw, pitch});
    message.swing.ticks = CLAMP(drawn_ms / HAMLET_STEP_MS, 0, DRAW_TICKS_MAX);
    return send_request(client, message);
}
