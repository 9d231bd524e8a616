/* The lines that the bot takes on standard input, and what their handlers get. */
#pragma once

#include "base/text.h"
#include "client/bot/bot.h"

enum { LINE_ARGUMENTS_MAX = 5 };

/* Each argument is at its own index. One that was left out is 0, or empty. */
typedef struct {
    int32_t whole[LINE_ARGUMENTS_MAX];
    double decimal[LINE_ARGUMENTS_MAX];
    const char *text[LINE_ARGUMENTS_MAX];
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

extern const Line looking_lines[], acting_lines[], item_lines[], trade_lines[], creature_lines[],
    screen_lines[], effect_lines[];

json_t *run_where(Bot *bot, const Arguments *given);
json_t *run_window(Bot *bot, const Arguments *given);

/* Returns the reply. Edits `line`, which is not blank. */
json_t *bot_run_line(Bot *bot, char *line);

/* A line of help for each. The caller frees the text. */
char *bot_lines_help(void);
