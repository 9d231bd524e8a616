/* Messages as MessagePack: a flat array, `[type, field...]`. */
#pragma once

#include "base/error.h"
#include "protocol/wire/messages.h"

/* Whether every field is within its range. */
bool message_check(const Message *message, Error *error);
void message_encode(const Message *message, Buffer *out);

typedef enum { DECODE_OK, DECODE_INCOMPLETE, DECODE_UNKNOWN_TYPE, DECODE_INVALID } DecodeResult;

/* Reads one checked message from untrusted bytes. For DECODE_OK and DECODE_UNKNOWN_TYPE, moves
 * *bytes past it. Fields beyond those that it knows are skipped, and optional ones may be absent.
 */
DecodeResult message_decode(Bytes *bytes, Message *message, Error *error);
