/* A text that is being edited. It is always printable UTF-8, but for its line breaks. */
#pragma once

#include <stdbool.h>

enum { TYPED_BYTES_MAX = 256, TYPED_CAPACITY = 768 };

/* A zeroed one is empty, and holds one line of TYPED_BYTES_MAX. A form's may be longer. */
typedef struct {
    char text[TYPED_CAPACITY + 1];
    int cursor; /* in bytes */
    int bytes_max, lines_max;
    int characters_max; /* 0 for as many as fit */
    bool was_cut;       /* the last insertion did not fit */
    bool is_selected;   /* all of it, so an insertion replaces it; any change or move ends that */
} Typed;

typedef enum {
    EDIT_LEFT,
    EDIT_RIGHT,
    EDIT_UP,
    EDIT_DOWN,
    EDIT_HOME,
    EDIT_END,
    EDIT_BACKSPACE,
    EDIT_DELETE,
} Edit;

/* At the cursor. It skips what cannot be sent, and stops where the text is full. A tab, and a line
 * break for which there is no room, become a space. */
void typed_insert(Typed *typed, const char *text);
/* Puts `text` in place of the bytes from `start` to the cursor. */
void typed_replace(Typed *typed, int start, const char *text);
/* With the cursor at its end. */
void typed_set(Typed *typed, const char *text);
void typed_edit(Typed *typed, Edit edit, bool by_word);
int typed_lines(const Typed *typed);
/* In its first `size` bytes. */
int typed_characters(const Typed *typed, int size);
/* Whether each of its words is somewhere in the name, in any letter case. */
bool typed_matches(const Typed *search, const char *name);
