/* What the offline tools share: choosing and opening a world, and naming an area of it. */
#pragma once

#include "server/report/reply.h"
#include "server/world/setup.h"
#include "server/worldgen/village_layout.h"
#include <jansson.h>

/* Does the tool's work, prints its reply, and returns its exit status. */
typedef ExitStatus (*ToolBody)(const Setup *setup, void *flags);

/* Parses the words into `line`, whose first group is the tool's own flags, adds the flags that
 * choose a world, opens it, and calls `body`. */
ExitStatus tool_run(CommandLine *line, int argc, char **argv, ToolBody body);

/* A row for a tool's table; `member` is a `const char *`. */
#define CHUNKS_OPTION(Flags, member)                                                               \
    {                                                                                              \
        "chunks", OPTION_TEXT, offsetof(Flags, member), "X0,Z0,X1,Z1", NULL,                       \
            "The chunks, both ends included", .required = true                                     \
    }

/* Exactly `count` numbers with commas between, each from `min` to `max`. */
bool parse_numbers(const char *text, int count, int32_t min, int32_t max, int32_t *numbers,
                   Error *error);
/* Refuses an area that is reversed, past the world's edge, or of over `chunks_max` chunks. */
bool parse_chunk_area(const char *text, int64_t chunks_max, ChunkRect *area, Error *error);

static inline int64_t area_width(ChunkRect area) {
    return area.high.x - area.low.x + 1;
}

static inline int64_t area_depth(ChunkRect area) {
    return area.high.z - area.low.z + 1;
}

/* In village_json.c. A village as `hamlet village` and `hamlet survey` print it. */

/* With `levels`, each piece but a road has its own as `y`. */
json_t *village_json(int64_t seed, const Village *village, bool levels);
