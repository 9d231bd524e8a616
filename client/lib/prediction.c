#include "client/lib/prediction.h"

#include <string.h>

static void predict(Prediction *prediction, Input input, const Space *space) {
    ChunkPos under = chunk_containing(cell_containing(prediction->motion.feet));
    if (!prediction->held && space->chunk_at(space->source, under)) {
        motion_step(&prediction->motion, input, space);
    }
}

void prediction_step(Prediction *prediction, Input input, const Space *space) {
    prediction->inputs[++prediction->last % INPUTS_PER_MESSAGE_MAX] = input;
    prediction->acknowledged =
        MAX_OF(prediction->acknowledged, prediction->last - INPUTS_PER_MESSAGE_MAX);
    predict(prediction, input, space);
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
    for (int64_t number = prediction->acknowledged + 1; number <= prediction->last; number++) {
        predict(prediction, prediction->inputs[number % INPUTS_PER_MESSAGE_MAX], space);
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
