/* hamlet ping: asks a server about itself, without joining. */
#pragma once

#include "base/options.h"

ExitStatus run_ping(int argc, char **argv);
