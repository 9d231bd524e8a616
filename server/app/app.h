/* The whole of the server: the tables of its parts, and the subcommands that use them all. */
#pragma once

#include "server/plugin/plugins.h"

extern const Game stock_game;
extern const Command *const built_in_commands[];
extern const ApiPart *const lua_api[];

/* Each takes the words after its name. */
ExitStatus run_serve(int argc, char **argv);
ExitStatus run_check(int argc, char **argv);
ExitStatus run_mod(int argc, char **argv);

/* In stop_signals.c. SIGTERM, SIGINT and SIGHUP ask the server to stop. They stay caught until the
 * process ends, so that none cuts short the creation of a world or the last save, and none is lost
 * to process 1. */

bool stop_signals_catch(Error *error);
bool stop_signal_came(void);
