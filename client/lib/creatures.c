/* What can be asked about creatures and arrows. */
#include "client/lib/client.h"
#include "protocol/motion/blows.h"

_Static_assert((int)HAMLET_YOUNG == SHOWN_YOUNG && (int)HAMLET_STRIKING == SHOWN_STRIKING &&
                   (int)HAMLET_AIMING == POSE_AIMING &&
                   sizeof(HamletCreature){0}.name == sizeof(CreatureWord),
               "the header's numbers are the protocol's");

static const KindRecord *kind_numbered(const HamletClient *client, int32_t kind) {
    return kind >= 0 && (size_t)kind < client->fauna.kinds.count ? &client->fauna.kinds.items[kind]
                                                                 : NULL;
}

int32_t hamlet_creature_kind(const HamletClient *client, int32_t kind, HamletCreatureKind *about) {
    const KindRecord *record = kind_numbered(client, kind);
    *about = (HamletCreatureKind){0};
    if (record) {
        *about = (HamletCreatureKind){2.0 * record->size.half_width / UNIT,
                                      (double)record->size.height / UNIT,
                                      record->health,
                                      record->variant_count,
                                      record->is_monster,
                                      record->trades};
        memcpy(about->name, record->name.text, strlen(record->name.text));
        memcpy(about->model, record->model.text, strlen(record->model.text));
    }
    return record != NULL;
}

const char *hamlet_variant_name(const HamletClient *client, int32_t kind, int32_t variant) {
    const KindRecord *record = kind_numbered(client, kind);
    return record && variant >= 0 && variant < record->variant_count
               ? record->variants[variant].text
               : "";
}

static HamletCreature describe(const KnownCreature *known, int64_t shown_ms) {
    const CreatureRecord *record = &known->record;
    Waypoint shown = creature_shown_at(known, shown_ms);
    HamletCreature creature = {.yaw = degrees_of_angle(shown.look.yaw),
                               .pitch = degrees_of_angle(shown.look.pitch),
                               .id = (int32_t)record->id,
                               .kind = record->kind,
                               .variant = record->variant,
                               .pose = record->pose < POSE_COUNT ? record->pose : POSE_STANDING,
                               .flags = record->flags % HAMLET_DYING |
                                        (known->is_dying ? HAMLET_DYING | HAMLET_HURT : 0),
                               .health = known->is_dying ? 0 : record->health,
                               .leader = (int32_t)record->leader};
    to_blocks(shown.feet, creature.feet);
    memcpy(creature.name, record->name.text, strlen(record->name.text));
    return creature;
}

int32_t hamlet_creatures(const HamletClient *client, HamletCreature *creatures, int32_t capacity) {
    int64_t shown_ms = fauna_shown_ms(&client->fauna, client_now_ms(client));
    int32_t count = 0;
    size_t cursor = 0;
    for (const KnownCreature *it; (it = fauna_next(&client->fauna, shown_ms, &cursor)); count++) {
        if (count < capacity) {
            creatures[count] = describe(it, shown_ms);
        }
    }
    return count;
}

/* An arrow's flight is known from any one place on it. False if it is not to be seen then. */
static bool follow_arrow(const KnownArrow *known, int64_t shown_ms, HamletArrow *arrow) {
    const ArrowRecord *record = &known->record;
    double ticks = (double)(shown_ms - known->tick * HAMLET_STEP_MS) / HAMLET_STEP_MS;
    if (ticks > 2) {
        return false;
    }
    ticks = record->stopped_ticks ? MIN_OF(ticks + record->stopped_ticks - 1, 0) : ticks;
    const double gravity = (double)ARROW_GRAVITY / UNIT;
    double velocity[3];
    *arrow = (HamletArrow){.id = record->id};
    to_blocks(known->tip, arrow->tip);
    for (int axis = 0; axis < 3; axis++) {
        velocity[axis] = (double)record->velocity[axis] * ARROW_SPEED_UNIT / UNIT;
        arrow->tip[axis] += velocity[axis] * ticks;
    }
    arrow->tip[AXIS_Y] -= gravity * ticks * (ticks + 1) / 2;
    velocity[AXIS_Y] -= gravity * ticks;
    angles_toward(velocity, &arrow->yaw, &arrow->pitch);
    return ticks >= 0.5 - record->flown_ticks;
}

int32_t hamlet_arrows(const HamletClient *client, HamletArrow *arrows, int32_t capacity) {
    int64_t shown_ms = fauna_shown_ms(&client->fauna, client_now_ms(client));
    int32_t count = 0;
    ARRAY_EACH (i, &client->fauna.arrows) {
        HamletArrow arrow;
        if (follow_arrow(&client->fauna.arrows.items[i], shown_ms, &arrow) && count++ < capacity) {
            arrows[count - 1] = arrow;
        }
    }
    return count;
}
