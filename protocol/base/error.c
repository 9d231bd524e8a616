#include "protocol/base/error.h"

#include <stdarg.h>
#include <stdio.h>

#include "protocol/base/text.h"

void error_set(Error *error, const char *format, ...) {
    Error fresh = {""};
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(fresh.message, sizeof fresh.message, format, arguments);
    va_end(arguments);
    text_make_printable(fresh.message);
    *error = fresh;
}
