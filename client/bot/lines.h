/* The lines that the bot takes on standard input. */
#pragma once

#include "client/bot/bot.h"

/* Returns the reply. Edits `line`, which is not blank. */
json_t *bot_run_line(Bot *bot, char *line);

/* A line of help for each. The caller frees the text. */
char *bot_lines_help(void);
