/* What a line of standard input is, and what its handler gets. */
#pragma once

#include "base/text.h"
#include "client/bot/bot.h"

enum { ARGUMENTS_MAX = 4 };

/* Each argument is at its own index. One that was left out is 0, or empty. */
typedef struct {
    int32_t whole[ARGUMENTS_MAX];
    double decimal[ARGUMENTS_MAX];
    const char *text[ARGUMENTS_MAX];
} Arguments;

/* A table ends with a row that has no name. */
typedef struct {
    const char *name, *usage;
    /* w a whole number, d a decimal, t a word, r the rest of the line; those after ? are optional
     */
    const char *takes;
    json_t *(*run)(Bot *bot, const Arguments *given);
    const char *help;
} Line;

extern const Line looking_lines[], acting_lines[], item_lines[];

/* The reply to a request that has nothing to tell but its outcome. */
json_t *plain_outcome(Bot *bot, int64_t request);
json_t *run_where(Bot *bot, const Arguments *given);
json_t *run_window(Bot *bot, const Arguments *given);
