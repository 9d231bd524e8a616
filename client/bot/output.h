/* The bot's replies: a line of JSON each. */
#pragma once

#include <jansson.h>

#include "base/error.h"
#include "client/lib/hamlet.h"

/* {"ok":true} with `members`, the result of json_pack. */
json_t *success(json_t *members);
json_t *failure(const char *code, const char *format, ...) PRINTF_LIKE(2);
/* Each takes `value`, which may be the result of a failed allocation. */
void object_put(json_t *object, const char *key, json_t *value);
void list_add(json_t *list, json_t *value);
json_t *triple_json(const double values[3]);
/* Why the client is closed. */
json_t *closing_reason(const HamletClient *client);
/* Frees the reply. False if standard output is gone. */
bool print_reply(json_t *reply);
