/* What a run says, and the log that is linked in place of the real one. */
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

#include "server/report/log.h"
#include "tests/simulator/simulation.h"

static const Simulation *current;

void trace_begin(const Simulation *run) {
    current = run;
}

__attribute__((format(printf, 1, 0))) static void say(const char *format, va_list arguments) {
    (void)fprintf(stderr, "seed %d, after %d crashes, pass %" PRId64 ": ", current->plan.seed,
                  current->crashes, current->now);
    (void)vfprintf(stderr, format, arguments);
    (void)fputc('\n', stderr);
}

void trace(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (current->plan.verbose) {
        say(format, arguments);
    }
    va_end(arguments);
}

void fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say(format, arguments);
    va_end(arguments);
    (void)fprintf(stderr, "To repeat it: simulate --seed %d --crashes %d%s --verbose\n",
                  current->plan.seed, MIN_OF(current->crashes + 1, current->plan.crashes),
                  current->plan.ignore_sync ? " --ignore-sync" : "");
    exit(EXIT_FAILED);
}

/* The linker sends the server's calls of log_line here. */
PRINTF_LIKE(2)
void trace_log_line(LogLevel level, const char *format, ...) __asm__("__wrap_log_line");

void trace_log_line(LogLevel level, const char *format, ...) {
    (void)level;
    va_list arguments;
    va_start(arguments, format);
    if (current->plan.verbose) {
        say(format, arguments);
    }
    va_end(arguments);
}
