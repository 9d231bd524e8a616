/* hamlet serve: wires the parts together on one libuv loop. */
#pragma once

#include "base/options.h"

ExitStatus run_serve(int argc, char **argv);
