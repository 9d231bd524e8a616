#include "base/error.h"

#include <stdio.h>

#include "base/text.h"

void error_set_list(Error *error, const char *format, va_list arguments) {
    Error fresh = {""};
    (void)vsnprintf(fresh.message, sizeof fresh.message, format, arguments);
    text_make_printable(fresh.message);
    *error = fresh;
}

void error_set(Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error_set_list(error, format, arguments);
    va_end(arguments);
}
