#include "server/report/log.h"

#include <jansson.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <time.h>
#include <uv.h>

#include "base/allowance.h"
#include "base/text.h"
#include "server/report/output.h"

enum { TEXT_SIZE = 1536 };

static bool uses_json;
static LogLevel least_shown;
static _Atomic uint64_t lines_by_level[LOG_ERROR + 1], refusals;

/* `text` is printable. The caller frees the line. */
static char *line_of(LogLevel level, const char *text) {
    static const char *const levels[] = {"info", "warning", "error"};
    TimeText stamp = time_text(time(NULL));
    if (!uses_json) {
        return level == LOG_INFO ? text_format("%s %s\n", stamp.text, text)
                                 : text_format("%s %s: %s\n", stamp.text, levels[level], text);
    }
    json_t *entry = memory_checked(
        json_pack("{s:s,s:s,s:s}", "time", stamp.text, "level", levels[level], "message", text));
    char *dumped = memory_checked(json_dumps(entry, JSON_COMPACT));
    char *line = text_format("%s\n", dumped);
    free(dumped);
    json_decref(entry);
    return line;
}

static char *note_in_json(const char *note) {
    return line_of(LOG_WARNING, note);
}

void log_use_json(void) {
    uses_json = true;
    output_set_log_notes(note_in_json);
}

void log_show_from(LogLevel level) {
    least_shown = level;
}

LogCounts log_counts(void) {
    return (LogCounts){lines_by_level[LOG_WARNING], lines_by_level[LOG_ERROR], refusals};
}

void log_line(LogLevel level, const char *format, ...) {
    char text[TEXT_SIZE] = "";
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    text_make_printable(text);
    lines_by_level[level]++;
    if (level < least_shown) {
        return;
    }
    char *line = line_of(level, text);
    output_write(OUTPUT_LOG, line); /* there is nowhere left to report a failure */
    free(line);
}

void log_last_word(const char *cause) {
    if (uses_json) {
        log_line(LOG_ERROR, "%s", cause);
        return;
    }
    char *line = text_format("hamlet: %s\n", cause);
    output_write(OUTPUT_LOG, line);
    free(line);
}

void log_refusal(const char *address, const char *reason) {
    static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    static Allowance lines;
    static size_t unlogged;
    refusals++;
    (void)pthread_mutex_lock(&mutex); /* a plain one cannot fail */
    if (allowance_spend(&lines, (Rate){50, 2, 1000}, uv_hrtime() / 1000000, 1)) {
        if (unlogged) {
            log_line(LOG_INFO, "refused %zu more connections", unlogged);
        }
        unlogged = 0;
        log_line(LOG_INFO, "refused %s: %s", address, reason);
    } else {
        unlogged++;
    }
    (void)pthread_mutex_unlock(&mutex);
}

static TimeText span_text(int64_t seconds, bool is_past) {
    static const struct {
        const char *name;
        int seconds;
    } units[] = {{"day", 86400}, {"hour", 3600}, {"minute", 60}, {"second", 1}};
    size_t unit = 0;
    while (unit + 1 < COUNT_OF(units) && seconds < 2LL * units[unit].seconds) {
        unit++;
    }
    int size = units[unit].seconds;
    long long count = seconds / size + (!is_past && 2 * (seconds % size) >= size);
    TimeText span;
    text_print(span.text, sizeof span.text, "%lld %s%s%s", count, units[unit].name,
               count == 1 ? "" : "s", is_past ? " ago" : "");
    return span;
}

TimeText time_span_text(int64_t seconds) {
    return span_text(MAX_OF(seconds, 0), false);
}

TimeText time_ago_text(int64_t seconds, int64_t now) {
    return seconds > now || seconds < 0 ? time_text(seconds) : span_text(now - seconds, true);
}
