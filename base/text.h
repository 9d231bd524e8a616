/* NUL-terminated UTF-8 text. Letter case means ASCII letters, whatever the locale. */
#pragma once

#include <stdint.h>

#include "base/array.h"
#include "base/error.h"

/* Owns its strings. */
typedef ARRAY(char *) TextList;

char *text_copy(const char *text);
char *text_copy_part(const char *text, size_t size);
/* The caller frees the result. */
char *text_format(const char *format, ...) PRINTF_LIKE(1);
/* Writes into a fixed buffer, cutting what does not fit. */
void text_print(char *out, size_t capacity, const char *format, ...) PRINTF_LIKE(3);
void text_list_free(TextList *list);

void text_make_lower(char *text);
bool text_same_ignoring_case(const char *a, const char *b);
/* `words` are separated by spaces. */
bool text_has_word(const char *words, const char *word);
bool text_starts_with(const char *text, const char *prefix);

/* Whether the bytes are valid UTF-8 without control, line-break or direction-changing characters.
 */
bool text_is_printable(const char *text, size_t size);
/* Replaces each byte that spoils that with '?'. */
void text_make_printable(char *text);

/* Cuts the next blank-separated word out of *rest and moves past it. NULL at the end. */
char *text_next_word(char **rest);
/* The line without its byte-order mark and the white space round it. Edits `line`. */
char *text_trim_line(char *line);

/* Each takes the whole text or fails, saying what is wanted. */
bool text_to_integer(const char *text, int64_t min, int64_t max, int64_t *value, Error *error);
/* A decimal such as -12.5, as the nearest whole number of 1/`scale`. Within ±`limit`. */
bool text_to_fixed(const char *text, int64_t scale, int64_t limit, int64_t *value, Error *error);
bool text_to_bool(const char *text, bool *value, Error *error);
/* `choices` ends with NULL. */
bool text_to_choice(const char *text, const char *const *choices, int *index, Error *error);
