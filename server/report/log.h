/* One line on standard error for each event. Whatever the arguments hold, it stays one line. */
#pragma once

#include "protocol/base/error.h"

typedef enum { LOG_INFO, LOG_WARNING, LOG_ERROR } LogLevel;

void log_line(LogLevel level, const char *format, ...) PRINTF_LIKE(2);
