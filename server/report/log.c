#include "server/report/log.h"

#include <stdarg.h>
#include <stdio.h>
#include <time.h>
#include <uv.h>

#include "protocol/base/allowance.h"
#include "protocol/base/text.h"
#include "server/report/output.h"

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
    char line[sizeof text + 64];
    text_print(line, sizeof line, "%s %s%s\n", stamp, labels[level], text);
    output_write(OUTPUT_LOG, line); /* there is nowhere left to report a failure */
}

void log_refusal(const char *address, const char *reason) {
    static Allowance lines;
    static size_t unlogged;
    if (!allowance_spend(&lines, (Rate){50, 2, 1000}, uv_hrtime() / 1000000, 1)) {
        unlogged++;
        return;
    }
    if (unlogged) {
        log_line(LOG_INFO, "refused %zu more connections", unlogged);
    }
    unlogged = 0;
    log_line(LOG_INFO, "refused %s: %s", address, reason);
}
