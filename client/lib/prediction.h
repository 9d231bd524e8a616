/* The player's own motion: the server's last state, with the inputs that it has not yet taken. */
#pragma once

#include "client/lib/foresight.h"
#include "protocol/wire/mailbox.h"
#include "protocol/wire/records.h"

/* A zeroed one is ready. */
typedef struct {
    Motion motion;
    bool held;
    int64_t serial;
    int64_t corrections;
    /* Inputs from `acknowledged` + 1 to `last`. None is ever given up. */
    SentInput inputs[INPUTS_PER_MESSAGE_MAX];
    int64_t acknowledged, last;
    bool is_catching_up; /* no input is made until all are acknowledged */
    Foresight foresight;
    int64_t last_foreseen_request;
} Prediction;

/* Whether the player has to wait for the server, as further inputs would be skipped or
 * mispredicted. */
bool prediction_is_paused(const Prediction *prediction);
/* Does nothing while it is paused. */
void prediction_step(Prediction *prediction, Input input, bool is_aided, const Space *space);
/* Where the next step would lead. */
Motion prediction_peek(const Prediction *prediction, Input input, const Space *space);
void prediction_correct(Prediction *prediction, const Message *state, const Space *space);
/* Sends every input that is not acknowledged, if there is any. */
void prediction_send(const Prediction *prediction, Outbox *outbox);

/* In aids.c. Takes a step as the player means it, and returns the input that does so. */
Input aided_step(Motion *motion, Input wanted, const Space *space);
