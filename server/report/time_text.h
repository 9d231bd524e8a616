/* Times as the log and the replies write them. */
#pragma once

#include <stdint.h>

typedef struct {
    char text[32];
} TimeText;

/* A Unix time, such as 2026-12-31T05:04:42Z. */
TimeText time_text(int64_t seconds);
