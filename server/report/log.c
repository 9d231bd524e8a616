#include "server/report/log.h"

#include <stdarg.h>
#include <stdio.h>
#include <time.h>

#include "protocol/base/text.h"

void log_line(LogLevel level, const char *format, ...) {
    static const char *const labels[] = {"", "warning: ", "error: "};
    char text[1536] = "", stamp[32] = "";
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    text_make_printable(text);

    time_t now = time(NULL);
    struct tm parts;
    if (gmtime_r(&now, &parts)) {
        (void)strftime(stamp, sizeof stamp, "%FT%TZ", &parts);
    }
    /* There is nowhere left to report a log that cannot be written. */
    (void)fprintf(stderr, "%s %s%s\n", stamp, labels[level], text);
}
