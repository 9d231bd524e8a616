#include "protocol/wire/records.h"

#include <string.h>

#include "base/numbers.h"

static void encode_look(Look look, Buffer *out) {
    buffer_number(out, look.yaw, 2);
    buffer_number(out, (uint16_t)look.pitch, 2);
}

static Look decode_look(Reader *reader) {
    Look look;
    look.yaw = (uint16_t)read_number(reader, 2);
    look.pitch = (int16_t)read_number(reader, 2);
    reader->failed |= look.pitch < -QUARTER_TURN || look.pitch > QUARTER_TURN;
    return look;
}

Vector point_near(const uint16_t low_bits[3], Vector near) {
    for (int axis = 0; axis < 3; axis++) {
        int16_t offset = (int16_t)(low_bits[axis] - length_low_bits(near.axis[axis]));
        near.axis[axis] =
            (floor_divide(near.axis[axis], UNIT / ENTITY_UNIT) + offset) * (UNIT / ENTITY_UNIT);
    }
    return near;
}

void entity_encode(const EntityRecord *entity, Buffer *out) {
    buffer_number(out, entity->id, 4);
    buffer_number(out, entity->kind, 1);
    for (int axis = 0; axis < 3; axis++) {
        buffer_number(out, (uint64_t)floor_divide(entity->feet.axis[axis], UNIT / ENTITY_UNIT), 4);
    }
    encode_look(entity->look, out);
}

EntityRecord entity_decode(Reader *reader) {
    EntityRecord entity;
    entity.id = (uint32_t)read_number(reader, 4);
    entity.kind = (uint8_t)read_number(reader, 1);
    for (int axis = 0; axis < 3; axis++) {
        entity.feet.axis[axis] = (int64_t)(int32_t)read_number(reader, 4) * (UNIT / ENTITY_UNIT);
    }
    entity.look = decode_look(reader);
    return entity;
}

void input_encode(SentInput sent, Buffer *out) {
    buffer_number(out, sent.input.buttons, 1);
    encode_look(sent.input.look, out);
    buffer_number(out, sent.after, 2);
}

SentInput input_decode(Reader *reader) {
    SentInput sent;
    sent.input.buttons = (uint8_t)read_number(reader, 1);
    sent.input.look = decode_look(reader);
    sent.after = (uint16_t)read_number(reader, 2);
    return sent;
}

void state_from_motion(StateMessage *state, const Motion *motion) {
    memcpy(state->feet, motion->feet.axis, sizeof state->feet);
    memcpy(state->velocity, motion->velocity.axis, sizeof state->velocity);
    state->on_ground = motion->on_ground;
}

Motion motion_from_state(const StateMessage *state) {
    Motion motion = {.on_ground = state->on_ground};
    memcpy(motion.feet.axis, state->feet, sizeof state->feet);
    memcpy(motion.velocity.axis, state->velocity, sizeof state->velocity);
    return motion;
}
