/* The whole of the server: the tables of its parts, and the subcommands that use them all. */
#pragma once

#include "server/command/command.h"

extern const Game stock_game;
extern const Command *const built_in_commands[];

/* Each takes the words after its name. */
ExitStatus run_serve(int argc, char **argv);
ExitStatus run_check(int argc, char **argv);
