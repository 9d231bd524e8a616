/* `hamlet check`: verifies a world, or tries settings and content as `serve` would. */
#pragma once

#include "base/options.h"

ExitStatus run_check(int argc, char **argv);
