/* An input as a series of packets. A step is either raw bytes, or a message's fields, which are
 * brought within their ranges, compressed and encoded, so that most get past the gate. */
#pragma once

#include "base/compress.h"
#include "protocol/wire/codec.h"

typedef struct {
    Channel channel;
    int ticks; /* to let pass after it */
    Buffer packet;
    int64_t last_request;
} Step;

/* Replaces a step that was zeroed at first. False at the end, when it has been freed. */
bool script_next(Reader *script, Step *step);

enum { STEP_TICKS_MAX = 7 };

void script_add_raw(Buffer *script, Channel channel, Bytes packet);
void script_add(Buffer *script, Message message, int ticks);
