/* One line on standard error for each event. Whatever the arguments hold, it stays one line. */
#pragma once

#include "protocol/base/error.h"

typedef enum { LOG_INFO, LOG_WARNING, LOG_ERROR } LogLevel;

void log_line(LogLevel level, const char *format, ...) PRINTF_LIKE(2);

/* For what strangers can cause at will: past 50 lines at once and 2 a second, they are only
 * counted. Call from the loop thread. */
void log_refusal(const char *address, const char *reason);
