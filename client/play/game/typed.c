#include "client/play/game/typed.h"

#include <string.h>

#include "base/numbers.h"
#include "base/text.h"

int typed_lines(const Typed *typed) {
    int lines = 1;
    for (const char *at = typed->text; *at; at++) {
        lines += *at == '\n';
    }
    return lines;
}

int typed_characters(const Typed *typed, int size) {
    int count = 0;
    for (int i = 0; i < size && typed->text[i]; i++) {
        count += (typed->text[i] & 0xC0) != 0x80;
    }
    return count;
}

/* A byte that starts no printable character counts as one. */
static int character_size(const char *text) {
    for (int size = 1; size <= 4 && text[size - 1]; size++) {
        if (text_is_printable(text, (size_t)size)) {
            return size;
        }
    }
    return 1;
}

void typed_insert(Typed *typed, const char *text) {
    size_t limit = typed->bytes_max ? MIN_OF(typed->bytes_max, TYPED_CAPACITY) : TYPED_BYTES_MAX;
    typed->was_cut = false;
    if (typed->is_selected && *text) {
        typed_set(typed, "");
    }
    for (size_t size; *text && !typed->was_cut; text += size) {
        size = (size_t)character_size(text);
        bool is_blank = *text == '\n' || *text == '\t';
        if (!is_blank && !text_is_printable(text, size)) {
            continue;
        }
        typed->was_cut = strlen(typed->text) + size > limit ||
                         (typed->characters_max &&
                          typed_characters(typed, TYPED_CAPACITY) >= typed->characters_max);
        if (!typed->was_cut) {
            char *at = typed->text + typed->cursor;
            bool breaks = *text == '\n' && typed_lines(typed) < typed->lines_max;
            memmove(at + size, at, strlen(at) + 1);
            memcpy(at, is_blank && !breaks ? " " : text, size);
            typed->cursor += (int)size;
        }
    }
}

void typed_replace(Typed *typed, int start, const char *text) {
    const char *rest = typed->text + typed->cursor;
    typed->is_selected = false;
    typed->cursor = CLAMP(start, 0, typed->cursor);
    memmove(typed->text + typed->cursor, rest, strlen(rest) + 1);
    typed_insert(typed, text);
}

void typed_set(Typed *typed, const char *text) {
    typed->cursor = (int)strlen(typed->text);
    typed_replace(typed, 0, text);
}

static int character_start(const Typed *typed, int at) {
    while (at > 0 && (typed->text[at] & 0xC0) == 0x80) {
        at--;
    }
    return MAX_OF(at, 0);
}

static int character_end(const Typed *typed, int at) {
    return at + (typed->text[at] ? character_size(typed->text + at) : 0);
}

static int line_start(const Typed *typed, int at) {
    while (at > 0 && typed->text[at - 1] != '\n') {
        at--;
    }
    return at;
}

static int line_end(const Typed *typed, int at) {
    return at + (int)strcspn(typed->text + at, "\n");
}

/* As many characters into the line that starts at `at` as the cursor is into its own. */
static int same_column(const Typed *typed, int at) {
    int end = line_end(typed, at);
    for (int own = line_start(typed, typed->cursor); own < typed->cursor && at < end;) {
        own = character_end(typed, own);
        at = character_end(typed, at);
    }
    return at;
}

static int word_start(const Typed *typed, int at) {
    while (at > 0 && strchr(" \n", typed->text[at - 1])) {
        at--;
    }
    while (at > 0 && !strchr(" \n", typed->text[at - 1])) {
        at--;
    }
    return at;
}

static int word_end(const Typed *typed, int at) {
    at += (int)strspn(typed->text + at, " \n");
    return at + (int)strcspn(typed->text + at, " \n");
}

void typed_edit(Typed *typed, Edit edit, bool by_word) {
    int at = typed->cursor, start = line_start(typed, at), end = line_end(typed, at);
    int before = by_word ? word_start(typed, at) : character_start(typed, at - 1);
    int after = by_word ? word_end(typed, at) : character_end(typed, at);
    const int targets[] = {
        [EDIT_LEFT] = before,
        [EDIT_RIGHT] = after,
        [EDIT_UP] = start ? same_column(typed, line_start(typed, start - 1)) : at,
        [EDIT_DOWN] = typed->text[end] ? same_column(typed, end + 1) : at,
        [EDIT_HOME] = start,
        [EDIT_END] = end,
        [EDIT_BACKSPACE] = at,
        [EDIT_DELETE] = after,
    };
    bool erases = edit == EDIT_BACKSPACE || edit == EDIT_DELETE,
         erases_all = erases && typed->is_selected;
    typed->cursor = targets[edit];
    typed->is_selected = false;
    if (erases_all) {
        typed_set(typed, "");
    } else if (erases) {
        typed_replace(typed, edit == EDIT_DELETE ? at : before, "");
    }
}

/* The small letter for a capital of Latin, Greek or Cyrillic that takes two bytes. */
static unsigned small_letter(unsigned code) {
    bool is_even_capital = (code >= 0x100 && code < 0x138) || (code >= 0x14A && code < 0x178);
    bool is_odd_capital = (code >= 0x139 && code < 0x149) || (code >= 0x179 && code < 0x17F);
    if ((is_even_capital && code % 2 == 0) || (is_odd_capital && code % 2 == 1)) {
        return code + 1;
    }
    bool is_plain = (code >= 0xC0 && code < 0xDF && code != 0xD7) ||
                    (code >= 0x391 && code < 0x3AC) || (code >= 0x410 && code < 0x430);
    return is_plain ? code + 0x20 : code >= 0x400 && code < 0x410 ? code + 0x50 : code;
}

static void fold_case(char *text) {
    text_make_lower(text);
    for (uint8_t *at = (uint8_t *)text; *at; at++) {
        if ((at[0] & 0xE0) == 0xC0 && (at[1] & 0xC0) == 0x80) {
            unsigned code = small_letter((at[0] & 0x1FU) << 6 | (at[1] & 0x3FU));
            at[0] = (uint8_t)(0xC0 | code >> 6);
            at[1] = (uint8_t)(0x80 | (code & 0x3F));
        }
    }
}

bool typed_matches(const Typed *search, const char *name) {
    Typed words = *search;
    char folded[128], *rest = words.text;
    text_print(folded, sizeof folded, "%s", name);
    fold_case(folded);
    fold_case(words.text);
    for (const char *word; (word = text_next_word(&rest));) {
        if (!strstr(folded, word)) {
            return false;
        }
    }
    return true;
}
