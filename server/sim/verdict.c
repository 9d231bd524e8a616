#include "server/sim/verdict.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/text.h"

Verdict verdict_refusal(const char *code, const char *format, ...) {
    Verdict verdict = verdict_ok();
    text_print(verdict.error, sizeof verdict.error, "%s", code);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(verdict.text, sizeof verdict.text, format, arguments);
    va_end(arguments);
    text_make_printable(verdict.text);
    return verdict;
}
