#include "storage/db/problems.h"

#include <inttypes.h>

static char *printable(char *text) {
    text_make_printable(text);
    return text;
}

Problem *problems_add(Problems *problems, ProblemKind kind, const Table *table, int64_t key,
                      char *place, const char *cause) {
    ARRAY_PUSH(problems,
               (Problem){kind, table, key, printable(place), printable(text_copy(cause))});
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
        free(problems->items[i].place);
        free(problems->items[i].cause);
        free(problems->items[i].outcome);
    }
    ARRAY_FREE(problems);
}

char *row_place(const Table *table, int64_t key) {
    return table->place ? table->place(key)
                        : text_format("row %" PRId64 " of %s", key, table->name);
}
