/* Text with colours, which travel beside it and never in it. docs/protocol.md gives the bytes. */
#pragma once

#include "base/bytes.h"

enum { RICH_TEXT_MAX = 512, SPANS_MAX = 32, SPAN_BYTES = 6, NO_COLOUR = -1 };
enum { RICH_TEXT_ENCODED_MAX = 2 + RICH_TEXT_MAX + 1 + SPANS_MAX * SPAN_BYTES };

typedef struct {
    int32_t colour; /* 0xRRGGBB, or NO_COLOUR */
    bool is_bold;
} TextStyle;

#define PLAIN_STYLE ((TextStyle){NO_COLOUR})

typedef struct {
    size_t size;
    TextStyle style;
} Span;

/* The spans cover the text, and none is empty. A zeroed one is empty. */
typedef struct {
    int span_count;
    Span spans[SPANS_MAX];
    char text[RICH_TEXT_MAX + 1];
} RichText;

/* Of UTF-8. */
size_t characters_in(Bytes text);
/* Whether that is printable, but for line breaks if they are allowed. */
bool rich_text_allows(Bytes part, bool has_lines);
/* False, with nothing added, if there is no room for the bytes or for another span. */
bool rich_text_add(RichText *text, Bytes part, TextStyle style);

/* Nothing for a text that is all plain. */
void spans_encode(const RichText *text, Buffer *out);
void rich_text_encode(const RichText *text, Buffer *out);

/* These take untrusted bytes. */
bool rich_text_join(RichText *text, Bytes plain, Bytes spans, bool has_lines);
void rich_text_decode(Reader *reader, bool has_lines, RichText *text);
