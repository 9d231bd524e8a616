/* The offline subcommands. Each takes the words after its name. */
#pragma once

#include "base/options.h"

ExitStatus run_dump(int argc, char **argv);
ExitStatus run_export(int argc, char **argv);
ExitStatus run_import(int argc, char **argv);
ExitStatus run_key(int argc, char **argv);
ExitStatus run_map(int argc, char **argv);
ExitStatus run_survey(int argc, char **argv);
ExitStatus run_village(int argc, char **argv);
