/* Changing JSON's bytes seldom makes another type or an extreme number, so an input asks for it. */
#pragma once

#include <jansson.h>

#include "base/bytes.h"

enum { ODD_JSON_PADDING = 2 };

/* Its first byte picks a value within the JSON, or with 0 none, and its second what stands in for
 * that. NULL if the rest is not JSON. The caller releases it. */
json_t *odd_json_read(Bytes input);
