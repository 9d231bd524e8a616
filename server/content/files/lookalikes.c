#include "server/content/files/lookalikes.h"

typedef enum { LIKE_BLANK, LIKE_QUOTE, LIKE_SIGN } Likeness;

typedef struct {
    uint32_t first, last;
    Likeness likeness;
    const char *name, *remedy;
} Lookalike;

#define RETYPE_SPACE "type a plain space"
#define RETYPE_SIGN "type the ASCII one"

/* The first row that fits counts. */
static const Lookalike lookalikes[] = {
    {0x00A0, 0x00A0, LIKE_BLANK, "a no-break space", RETYPE_SPACE},
    {0x202F, 0x202F, LIKE_BLANK, "a narrow no-break space", RETYPE_SPACE},
    {0x2000, 0x200A, LIKE_BLANK, "a typographic space", RETYPE_SPACE},
    {0x3000, 0x3000, LIKE_BLANK, "a full-width space", RETYPE_SPACE},
    {0x00AD, 0x00AD, LIKE_BLANK, "a soft hyphen", "delete it"},
    {0x200B, 0x200B, LIKE_BLANK, "a zero-width space", "delete it"},
    {0x200C, 0x200F, LIKE_BLANK, "a zero-width character", "delete it"},
    {0x202A, 0x202E, LIKE_BLANK, "a zero-width character", "delete it"},
    {0x2060, 0x2069, LIKE_BLANK, "a zero-width character", "delete it"},
    {0xFEFF, 0xFEFF, LIKE_BLANK, "a zero-width byte-order mark", "delete it"},
    {0x2018, 0x201B, LIKE_QUOTE, "a curly quote", "type ' instead"},
    {0x201C, 0x201F, LIKE_QUOTE, "a curly quote", "type \" instead"},
    {0xFF02, 0xFF02, LIKE_QUOTE, "a full-width quote", "type \" instead"},
    {0x2010, 0x2015, LIKE_SIGN, "a typographic dash", "type - instead"},
    {0x2212, 0x2212, LIKE_SIGN, "a typographic minus", "type - instead"},
    {0x2026, 0x2026, LIKE_SIGN, "an ellipsis", "type three dots"},
    {0xFF1A, 0xFF1A, LIKE_SIGN, "a full-width colon", "type : and a space"},
    {0xFF0C, 0xFF0C, LIKE_SIGN, "a full-width comma", "type , instead"},
    {0x3001, 0x3002, LIKE_SIGN, "an ideographic comma or full stop", RETYPE_SIGN},
    {0xFF01, 0xFF5E, LIKE_SIGN, "a full-width character", RETYPE_SIGN},
};

typedef struct {
    const Lookalike *lookalike; /* or NULL */
    uint32_t code;
    size_t end;
} Sighting;

/* All of them take two or three bytes. */
static Sighting look_at(Bytes text, size_t at) {
    uint8_t lead = text.data[at];
    size_t length = (lead & 0xE0) == 0xC0 ? 2 : (lead & 0xF0) == 0xE0 ? 3 : 0;
    Sighting seen = {NULL, lead & (0x7FU >> length), at + length};
    if (length == 0 || seen.end > text.size) {
        return seen;
    }
    for (size_t i = at + 1; i < seen.end; i++) {
        seen.code = seen.code << 6 | (text.data[i] & 0x3F);
    }
    for (size_t i = 0; i < sizeof lookalikes / sizeof *lookalikes && !seen.lookalike; i++) {
        if (seen.code >= lookalikes[i].first && seen.code <= lookalikes[i].last) {
            seen.lookalike = &lookalikes[i];
        }
    }
    return seen;
}

static bool advise(Sighting seen, Error *advice) {
    error_set(advice, "there is %s (U+%04X): %s", seen.lookalike->name, (unsigned)seen.code,
              seen.lookalike->remedy);
    return true;
}

bool lookalike_find(Bytes text, Error *advice) {
    for (size_t at = 0; at < text.size; at++) {
        Sighting seen = look_at(text, at);
        if (seen.lookalike) {
            return advise(seen, advice);
        }
    }
    return false;
}

bool lookalike_spoils(Bytes value, Error *advice) {
    for (size_t at = 0; at < value.size; at++) {
        Sighting seen = look_at(value, at);
        Likeness likeness = seen.lookalike ? seen.lookalike->likeness : LIKE_SIGN;
        if ((likeness == LIKE_QUOTE && at == 0) ||
            (likeness == LIKE_BLANK &&
             (at == 0 || seen.end == value.size || value.data[seen.end] == '#'))) {
            return advise(seen, advice);
        }
    }
    return false;
}

bool lookalike_in_line(Bytes line, Error *advice) {
    size_t size = 0;
    while (size < line.size &&
           !(line.data[size] == '#' && (size == 0 || strchr(" \t", line.data[size - 1])))) {
        size++;
    }
    return lookalike_find((Bytes){line.data, size}, advice);
}

const char *line_start_slip(Bytes line) {
    size_t at = 0;
    while (at < line.size && (line.data[at] == ' ' || line.data[at] == '-')) {
        at++;
    }
    if (at < line.size && line.data[at] == '\t') {
        return "there is a tab in the indent: type spaces";
    }
    return line.size - at >= 3 && memcmp(line.data + at, "```", 3) == 0
               ? "there is a Markdown code fence: delete the lines with ```"
               : NULL;
}
