#include "base/text.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/numbers.h"

static const char blanks[] = " \t\r\n";
static const char digits[] = "0123456789";

char *text_copy(const char *text) {
    return memory_copy(text, strlen(text) + 1);
}

char *text_copy_part(const char *text, size_t size) {
    char *copy = memory_zeroed(size + 1, 1);
    return size ? memcpy(copy, text, size) : copy;
}

char *text_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int size = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    size_t capacity = (size_t)MAX_OF(size, 0) + 1;
    char *text = memory_zeroed(capacity, 1);
    va_start(arguments, format);
    (void)vsnprintf(text, capacity, format, arguments);
    va_end(arguments);
    return text;
}

void text_print(char *out, size_t capacity, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (vsnprintf(out, capacity, format, arguments) < 0) {
        out[0] = '\0';
    }
    va_end(arguments);
}

void text_list_free(TextList *list) {
    ARRAY_EACH (i, list) {
        free(list->items[i]);
    }
    ARRAY_FREE(list);
}

static char lower(char letter) {
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

void text_make_lower(char *text) {
    for (; *text; text++) {
        *text = lower(*text);
    }
}

bool text_same_ignoring_case(const char *a, const char *b) {
    while (*a && lower(*a) == lower(*b)) {
        a++;
        b++;
    }
    return !*a && !*b;
}

bool text_has_word(const char *words, const char *word) {
    for (const char *at = words; *at; at += strspn(at, " ")) {
        size_t size = strcspn(at, " ");
        if (size == strlen(word) && strncmp(at, word, size) == 0) {
            return true;
        }
        at += size;
    }
    return false;
}

bool text_starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

char *text_next_word(char **rest) {
    char *word = *rest + strspn(*rest, blanks);
    char *end = word + strcspn(word, blanks);
    *rest = end + strspn(end, blanks);
    *end = '\0';
    return *word ? word : NULL;
}

char *text_trim_line(char *line) {
    if (text_starts_with(line, "\xEF\xBB\xBF")) {
        line += 3;
    }
    line += strspn(line, blanks);
    for (size_t size = strlen(line); size > 0 && strchr(blanks, line[size - 1]); size--) {
        line[size - 1] = '\0';
    }
    return line;
}

static const char *past_sign(const char *text) {
    return text + (*text == '-' || *text == '+');
}

bool text_to_integer(const char *text, int64_t min, int64_t max, int64_t *value, Error *error) {
    const char *number = past_sign(text);
    errno = 0;
    long long parsed = strtoll(text, NULL, 10);
    if (!*number || number[strspn(number, digits)] || errno || parsed < min || parsed > max) {
        return FAIL(error, "wanted a whole number from %" PRId64 " to %" PRId64 ", got \"%.80s\"",
                    min, max, text);
    }
    *value = parsed;
    return true;
}

bool text_to_fixed(const char *text, int64_t scale, int64_t limit, int64_t *value, Error *error) {
    const char *at = past_sign(text);
    bool has_digit = false;
    int64_t whole = 0, fraction = 0, denominator = 1;
    for (; *at >= '0' && *at <= '9' && whole <= limit; at++) {
        whole = whole * 10 + (*at - '0');
        has_digit = true;
    }
    if (*at == '.') {
        for (at++; *at >= '0' && *at <= '9'; at++) {
            if (denominator < 1000000000) {
                fraction = fraction * 10 + (*at - '0');
                denominator *= 10;
            }
            has_digit = true;
        }
    }
    int64_t size = whole * scale + (fraction * scale + denominator / 2) / denominator;
    if (!has_digit || *at || size > limit * scale) {
        return FAIL(error,
                    "wanted a number such as 12.5, from -%" PRId64 " to %" PRId64 ", got \"%.80s\"",
                    limit, limit, text);
    }
    *value = *text == '-' ? -size : size;
    return true;
}

bool text_to_bool(const char *text, bool *value, Error *error) {
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on", "0", "1", NULL};
    int index;
    if (!text_to_choice(text, words, &index, error)) {
        return FAIL(error, "wanted true or false, got \"%.80s\"", text);
    }
    *value = index % 2;
    return true;
}

bool text_to_choice(const char *text, const char *const *choices, int *index, Error *error) {
    for (int i = 0; choices[i]; i++) {
        if (text_same_ignoring_case(text, choices[i])) {
            *index = i;
            return true;
        }
    }
    error_set(error, "wanted %s", choices[0]);
    for (int i = 1; choices[i]; i++) {
        error_set(error, "%s%s%s", error->message, choices[i + 1] ? ", " : " or ", choices[i]);
    }
    return FAIL(error, "%s, got \"%.80s\"", error->message, text);
}
