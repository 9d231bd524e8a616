/* One line on standard error for each event. Whatever the arguments hold, it stays one line. */
#pragma once

#include <stdint.h>

#include "base/error.h"

typedef enum { LOG_INFO, LOG_WARNING, LOG_ERROR } LogLevel;

typedef struct {
    uint64_t warnings, errors, refusals;
} LogCounts;

/* Makes each line an object with `time`, `level` and `message`. Call before any thread starts. */
void log_use_json(void);
/* Lines below that level are only counted. Call before any thread starts. */
void log_show_from(LogLevel level);
/* Since the process started. For any thread. */
LogCounts log_counts(void);

void log_line(LogLevel level, const char *format, ...) PRINTF_LIKE(2);
/* Why the program fails. */
void log_last_word(const char *cause);

/* For what strangers can cause at will: past 50 lines at once and 2 a second, they are only
 * counted. Call from the loop thread. */
void log_refusal(const char *address, const char *reason);

typedef struct {
    char text[32];
} TimeText;

/* A Unix time as the log and the replies write it, such as 2026-12-31T05:04:42Z. */
TimeText time_text(int64_t seconds);
/* The same for people, such as "2 minutes ago". One after `now` comes as a date. */
TimeText time_ago_text(int64_t seconds, int64_t now);
/* A length of time, rounded, such as "3 days". */
TimeText time_span_text(int64_t seconds);
