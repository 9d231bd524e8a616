#include "client/lib/prediction.h"

#include <string.h>

static Motion stepped(const Prediction *prediction, int64_t number, Input input,
                      const Space *space) {
    Motion motion = prediction->motion;
    BlockOverride overrides[FORESEEN_MAX];
    Space foreseen = foresight_space(&prediction->foresight, *space, number, overrides);
    if (!prediction->held &&
        space->chunk_at(space->source, chunk_containing(cell_containing(motion.feet)))) {
        motion_step(&motion, input, &foreseen);
    }
    return motion;
}

Motion prediction_peek(const Prediction *prediction, Input input, const Space *space) {
    return stepped(prediction, prediction->last + 1, input, space);
}

void prediction_step(Prediction *prediction, Input input, const Space *space) {
    prediction->motion = prediction_peek(prediction, input, space);
    prediction->inputs[++prediction->last % INPUTS_PER_MESSAGE_MAX] = (SentInput){
        input, prediction->foresight.count ? (uint16_t)prediction->last_foreseen_request : 0};
    prediction->acknowledged =
        MAX_OF(prediction->acknowledged, prediction->last - INPUTS_PER_MESSAGE_MAX);
}

void prediction_correct(Prediction *prediction, const Message *state, const Space *space) {
    if (state->state.serial <= prediction->serial) {
        return;
    }
    Vector predicted = prediction->motion.feet;
    bool was_held = prediction->held || prediction->serial == 0;
    prediction->serial = state->state.serial;
    prediction->motion = motion_from_state(&state->state);
    prediction->held = state->state.held;
    prediction->acknowledged = CLAMP(state->input, prediction->acknowledged, prediction->last);
    foresight_acknowledged(&prediction->foresight, prediction->acknowledged);
    for (int64_t number = prediction->acknowledged + 1; number <= prediction->last; number++) {
        prediction->motion = stepped(
            prediction, number, prediction->inputs[number % INPUTS_PER_MESSAGE_MAX].input, space);
    }
    prediction->corrections += !was_held && !prediction->held &&
                               memcmp(&predicted, &prediction->motion.feet, sizeof predicted) != 0;
}

void prediction_send(const Prediction *prediction, Outbox *outbox) {
    Buffer inputs = {0};
    for (int64_t number = prediction->acknowledged + 1; number <= prediction->last; number++) {
        input_encode(prediction->inputs[number % INPUTS_PER_MESSAGE_MAX], &inputs);
    }
    if (inputs.size) {
        outbox_take(outbox, CHANNEL_MOTION, SIZE_MAX); /* this repeats whatever was waiting */
        outbox_send(outbox, &(Message){MESSAGE_INPUTS, .inputs = {prediction->acknowledged + 1,
                                                                  buffer_bytes(&inputs)}});
    }
    buffer_free(&inputs);
}
