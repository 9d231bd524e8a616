/* Why something failed, in words for whoever can mend it. */
#pragma once

#include <stdarg.h>
#include <stdbool.h>

#ifdef __GNUC__
#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#define VPRINTF_LIKE(format_at) __attribute__((format(printf, format_at, 0)))
#else
#define PRINTF_LIKE(format_at)
#define VPRINTF_LIKE(format_at)
#endif

typedef struct {
    char message[768];
} Error;

/* The arguments may include error->message, to add context to it. The message is made printable. */
void error_set(Error *error, const char *format, ...) PRINTF_LIKE(2);
void error_set_list(Error *error, const char *format, va_list arguments) VPRINTF_LIKE(2);

/* Sets the error and yields false: `return FAIL(error, "no such block: %s", name);` */
#define FAIL(error, ...) (error_set(error, __VA_ARGS__), false)
