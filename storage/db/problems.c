#include "storage/db/problems.h"

#include <inttypes.h>
#include <string.h>

#include "protocol/voxel/coords.h"

static char *printable(char *text) {
    text_make_printable(text);
    return text;
}

Problem *problems_add(Problems *problems, ProblemKind kind, const char *table, int64_t key,
                      char *place, const char *cause) {
    ARRAY_PUSH(problems, (Problem){kind, printable(text_copy(table)), key, printable(place),
                                   printable(text_copy(cause))});
    return &problems->items[problems->count - 1];
}

void problem_set_outcome(Problem *problem, const char *format, ...) {
    Error words;
    va_list arguments;
    va_start(arguments, format);
    error_set_list(&words, format, arguments);
    va_end(arguments);
    free(problem->outcome);
    problem->outcome = text_copy(words.message);
}

void problems_free(Problems *problems) {
    ARRAY_EACH (i, problems) {
        free(problems->items[i].table);
        free(problems->items[i].place);
        free(problems->items[i].cause);
        free(problems->items[i].outcome);
    }
    ARRAY_FREE(problems);
}

char *row_place(const char *table, int64_t key) {
    if (strcmp(table, "chunks") == 0) {
        ChunkPos chunk = chunk_of_key((uint64_t)key);
        return text_format("chunk %d,%d", chunk.x, chunk.z);
    }
    bool is_machine = strcmp(table, "machines") == 0;
    if (is_machine || strcmp(table, "stations") == 0) {
        BlockPos at = block_of_key(key);
        return text_format("the %s at %d %d %d", is_machine ? "machine" : "station", at.x, at.y,
                           at.z);
    }
    return text_format("row %" PRId64 " of %s", key, table);
}
