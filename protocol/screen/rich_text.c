#include "protocol/screen/rich_text.h"

#include "base/text.h"

enum { SPAN_COLOURED = 1, SPAN_BOLD = 2 };

static bool styles_same(TextStyle a, TextStyle b) {
    return a.colour == b.colour && a.is_bold == b.is_bold;
}

size_t characters_in(Bytes text) {
    size_t count = 0;
    for (size_t i = 0; i < text.size; i++) {
        count += (text.data[i] & 0xC0) != 0x80;
    }
    return count;
}

bool rich_text_allows(Bytes part, bool has_lines) {
    const uint8_t *end = has_lines && part.size ? memchr(part.data, '\n', part.size) : NULL;
    if (!end) {
        return text_is_printable((const char *)part.data, part.size);
    }
    size_t size = (size_t)(end - part.data);
    return text_is_printable((const char *)part.data, size) &&
           rich_text_allows((Bytes){end + 1, part.size - size - 1}, true);
}

bool rich_text_add(RichText *text, Bytes part, TextStyle style) {
    size_t size = strlen(text->text);
    bool goes_on = text->span_count && styles_same(text->spans[text->span_count - 1].style, style);
    if (part.size == 0) {
        return true;
    }
    if (part.size > RICH_TEXT_MAX - size || (!goes_on && text->span_count == SPANS_MAX)) {
        return false;
    }
    if (!goes_on) {
        text->spans[text->span_count++] = (Span){0, style};
    }
    text->spans[text->span_count - 1].size += part.size;
    memcpy(text->text + size, part.data, part.size);
    text->text[size + part.size] = '\0';
    return true;
}

static int spans_to_send(const RichText *text) {
    bool is_plain = text->span_count == 1 && styles_same(text->spans[0].style, PLAIN_STYLE);
    return is_plain ? 0 : text->span_count;
}

void spans_encode(const RichText *text, Buffer *out) {
    for (int i = 0; i < spans_to_send(text); i++) {
        TextStyle style = text->spans[i].style;
        bool is_coloured = style.colour != NO_COLOUR;
        buffer_number(out, text->spans[i].size, 2);
        buffer_number(out, (is_coloured ? SPAN_COLOURED : 0) | (style.is_bold ? SPAN_BOLD : 0), 1);
        buffer_number(out, is_coloured ? (uint64_t)style.colour : 0, 3);
    }
}

void rich_text_encode(const RichText *text, Buffer *out) {
    buffer_text(out, text->text);
    buffer_number(out, (uint64_t)spans_to_send(text), 1);
    spans_encode(text, out);
}

/* Each part is checked by itself, so that no span ends inside a character. */
static bool add_checked(RichText *text, Bytes part, TextStyle style, bool has_lines) {
    return rich_text_add(text, part, style) && rich_text_allows(part, has_lines);
}

bool rich_text_join(RichText *text, Bytes plain, Bytes spans, bool has_lines) {
    Reader words = {plain}, styles = {spans};
    bool is_valid = true;
    *text = (RichText){0};
    while (is_valid && styles.rest.size) {
        Bytes part = read_bytes(&words, read_number(&styles, 2));
        uint64_t flags = read_number(&styles, 1);
        int32_t colour = (int32_t)read_number(&styles, 3);
        TextStyle style = {flags & SPAN_COLOURED ? colour : NO_COLOUR, flags & SPAN_BOLD};
        is_valid = !words.failed && !styles.failed && add_checked(text, part, style, has_lines);
    }
    if (is_valid && add_checked(text, words.rest, PLAIN_STYLE, has_lines)) {
        return true;
    }
    *text = (RichText){0};
    return false;
}

void rich_text_decode(Reader *reader, bool has_lines, RichText *text) {
    Bytes plain = read_bytes(reader, read_number(reader, 2));
    Bytes spans = read_bytes(reader, read_at_most(reader, 1, SPANS_MAX) * SPAN_BYTES);
    reader->failed |= !rich_text_join(text, plain, spans, has_lines);
}
