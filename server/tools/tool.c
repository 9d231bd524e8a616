#include "server/tools/tool.h"

#include <inttypes.h>

ExitStatus tool_run(CommandLine *line, int argc, char **argv, ToolBody body) {
    WorldChoice choice = {0};
    line->groups[1] = (OptionGroup){world_choice_options, &choice};
    ExitStatus status;
    if (start_command(line, argc, argv, &status)) {
        Setup setup;
        Error error;
        status = setup_open(&setup, &choice, SETUP_READ, &error);
        status = status == EXIT_DONE ? body(&setup, line->groups[0].values)
                                     : finish_with_error(status, &error);
        setup_close(&setup);
    }
    command_line_free(line);
    line->groups[1] = (OptionGroup){0};
    return status;
}

bool parse_numbers(const char *text, int count, int32_t min, int32_t max, int32_t *numbers,
                   Error *error) {
    char *copy = text_copy(text), *rest = copy;
    bool valid = true;
    for (int i = 0; i < count && valid; i++) {
        char *word = strsep(&rest, ",");
        int64_t number = 0;
        valid =
            (rest == NULL) == (i == count - 1)
                ? text_to_integer(text_trim_line(word), min, max, &number, error)
                : FAIL(error, "wanted %d numbers with commas between, got \"%.80s\"", count, text);
        numbers[i] = (int32_t)number;
    }
    free(copy);
    return valid;
}

bool parse_chunk_area(const char *text, int64_t chunks_max, ChunkRect *area, Error *error) {
    int32_t numbers[4];
    if (!parse_numbers(text, 4, INT32_MIN, INT32_MAX, numbers, error)) {
        return FAIL(error, "--chunks: %s", error->message);
    }
    *area = (ChunkRect){{numbers[0], numbers[1]}, {numbers[2], numbers[3]}};
    if (!chunk_in_world(area->low) || !chunk_in_world(area->high)) {
        return FAIL(error, "--chunks: %s is past the world's edge; chunks run from %d to %d", text,
                    -WORLD_EDGE_CHUNKS, WORLD_EDGE_CHUNKS - 1);
    }
    if (area_width(*area) < 1 || area_depth(*area) < 1) {
        return FAIL(error, "--chunks: %s is reversed; give the north-west corner first", text);
    }
    int64_t count = area_width(*area) * area_depth(*area);
    return count <= chunks_max ||
           FAIL(error, "--chunks: %" PRId64 " chunks are over this command's limit of %" PRId64,
                count, chunks_max);
}
