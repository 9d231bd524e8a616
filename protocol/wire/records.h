/* The values that travel packed in binary fields, or spread over several fields. */
#pragma once

#include "protocol/motion/step.h"
#include "protocol/wire/messages.h"

typedef enum {
    ENTITY_PLAYER,
    ENTITY_FALLING_BLOCK, /* has its block's id in place of a yaw */
    /* These never travel in an `entities` message. */
    ENTITY_CREATURE,
    ENTITY_ARROW,
    ENTITY_KIND_COUNT
} EntityKind;

enum {
    ENTITY_BYTES = 21,
    ENTITY_UNIT = 64, /* positions travel in 1/64 of a block */
    /* A client forgets an entity that it has not heard of for this long. */
    ENTITY_LIFETIME_TICKS = 3 * TICKS_PER_SECOND,
};

typedef struct {
    uint32_t id;
    uint8_t kind;
    Vector feet;
    Look look;
} EntityRecord;

/* A length in 1/ENTITY_UNIT of a block, cut to 16 bits. */
static inline uint16_t length_low_bits(int64_t length) {
    return (uint16_t)((uint64_t)length / (UNIT / ENTITY_UNIT));
}

/* The point with those low bits that is within 512 blocks of `near`. */
Vector point_near(const uint16_t low_bits[3], Vector near);

void entity_encode(const EntityRecord *entity, Buffer *out);
EntityRecord entity_decode(Reader *reader);

typedef struct {
    Input input;
    uint16_t after; /* the low bits of a request that must be answered before this step is taken */
} SentInput;

void input_encode(SentInput sent, Buffer *out);
SentInput input_decode(Reader *reader);

void state_from_motion(StateMessage *state, const Motion *motion);
Motion motion_from_state(const StateMessage *state);
