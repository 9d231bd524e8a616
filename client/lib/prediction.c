#include "client/lib/prediction.h"

#include <string.h>

/* If it is aided, the input becomes the one to send. */
static Motion stepped(const Prediction *prediction, int64_t number, Input *input, bool is_aided,
                      const Space *space) {
    Motion motion = prediction->motion;
    BlockOverride overrides[FORESEEN_MAX];
    Space foreseen = foresight_space(&prediction->foresight, *space, number, overrides);
    if (!prediction->held &&
        space->chunk_at(space->source, chunk_containing(cell_containing(motion.feet)))) {
        if (is_aided) {
            *input = aided_step(&motion, *input, &foreseen);
        } else {
            motion_step(&motion, PLAYER_BODY, *input, &foreseen);
        }
    }
    return motion;
}

Motion prediction_peek(const Prediction *prediction, Input input, const Space *space) {
    return stepped(prediction, prediction->last + 1, &input, false, space);
}

bool prediction_is_paused(const Prediction *prediction) {
    return prediction->is_catching_up ||
           prediction->last - prediction->acknowledged == INPUTS_PER_MESSAGE_MAX;
}

/* There the client would see a wall, and the server none. */
static bool nears_edge_of_view(Vector feet, const Space *space) {
    enum { MARGIN_BLOCKS = 2 }; /* more than the longest step and half a body */
    BlockPos at = cell_containing(feet);
    bool lacks_chunk = false;
    for (int x = at.x - MARGIN_BLOCKS; x <= at.x + MARGIN_BLOCKS; x += 2 * MARGIN_BLOCKS) {
        for (int z = at.z - MARGIN_BLOCKS; z <= at.z + MARGIN_BLOCKS; z += 2 * MARGIN_BLOCKS) {
            lacks_chunk |= !space->chunk_at(space->source, chunk_containing((BlockPos){x, 0, z}));
        }
    }
    return lacks_chunk && space->chunk_at(space->source, chunk_containing(at));
}

/* The hold may be over when an input arrives, and it must not move the player unseen. */
static void release_buttons(Input *input) {
    input->buttons &= BUTTON_FLY;
}

void prediction_step(Prediction *prediction, Input input, bool is_aided, const Space *space) {
    if (prediction_is_paused(prediction)) {
        return;
    }
    if (prediction->held) {
        release_buttons(&input);
    }
    prediction->motion = stepped(prediction, prediction->last + 1, &input, is_aided, space);
    prediction->inputs[++prediction->last % INPUTS_PER_MESSAGE_MAX] = (SentInput){
        input, prediction->foresight.count ? (uint16_t)prediction->last_foreseen_request : 0};
    prediction->is_catching_up = prediction->last - prediction->acknowledged > TICKS_PER_SECOND &&
                                 nears_edge_of_view(prediction->motion.feet, space);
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
    prediction->is_catching_up |= prediction->last - prediction->acknowledged > STEP_CREDIT_MAX;
    prediction->acknowledged = CLAMP(state->input, prediction->acknowledged, prediction->last);
    prediction->is_catching_up &= prediction->acknowledged < prediction->last;
    foresight_acknowledged(&prediction->foresight, prediction->acknowledged);
    for (int64_t number = prediction->acknowledged + 1; number <= prediction->last; number++) {
        Input *input = &prediction->inputs[number % INPUTS_PER_MESSAGE_MAX].input;
        if (prediction->held) {
            release_buttons(input);
        }
        prediction->motion = stepped(prediction, number, input, false, space);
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
