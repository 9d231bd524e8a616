/* A mod's texts: a string or a number, a span, or a list of those. */
#pragma once

#include "protocol/screen/rich_text.h"
#include "server/plugin/screens/description.h"

typedef struct {
    size_t size_max;
    bool has_lines;
    TextStyle style; /* of what has none of its own */
} TextRule;

#define LINE_RULE ((TextRule){RICH_TEXT_MAX, false, PLAIN_STYLE})

/* In the rows of the API. */
#define API_TEXT "string|number|hamlet.Span|(string|number|hamlet.Span)[]"

bool read_rich_text(Description *description, int index, TextRule rule, RichText *text);
/* Empty where the key is nil. */
bool key_text(Keys keys, const char *key, TextRule rule, RichText *text);

/* Each leaves as it is what is not given. The keys are `color`, and for a style `bold`. */
bool keys_colour(Keys keys, int32_t *colour);
bool keys_style(Keys keys, TextStyle *style);
