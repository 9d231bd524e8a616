/* hamlet ctl: the other end of the control socket. */
#pragma once

#include "base/options.h"

ExitStatus run_ctl(int argc, char **argv);
