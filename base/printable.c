/* Which text is safe to show. Errors rest on this, so it reports none. */
#include <string.h>

#include "base/text.h"

/* The length of the printable character at `text`, or 0. */
static size_t printable_length(const char *text, size_t size) {
    static const uint32_t smallest[] = {0, 0x20, 0xA0, 0x800, 0x10000};
    uint8_t lead = (uint8_t)text[0];
    size_t length = lead < 0x80 ? 1 : lead < 0xC0 ? 0 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    if (length == 0 || length > size || lead > 0xF4) {
        return 0;
    }
    uint32_t code = length == 1 ? lead : lead & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if (((uint8_t)text[i] & 0xC0) != 0x80) {
            return 0;
        }
        code = code << 6 | ((uint8_t)text[i] & 0x3F);
    }
    bool valid = code >= smallest[length] && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
    bool steers = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    return valid && !steers && code != 0x7F ? length : 0;
}

bool text_is_printable(const char *text, size_t size) {
    for (size_t at = 0; at < size;) {
        size_t length = printable_length(text + at, size - at);
        if (length == 0) {
            return false;
        }
        at += length;
    }
    return true;
}

void text_make_printable(char *text) {
    size_t size = strlen(text);
    for (size_t at = 0; at < size;) {
        size_t length = printable_length(text + at, size - at);
        if (length == 0) {
            text[at++] = '?';
        }
        at += length;
    }
}
