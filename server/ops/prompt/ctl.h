/* hamlet ctl: the other end of the control socket, or of a remote console. */
#pragma once

#include "server/command/command.h"

ExitStatus ctl_main(CommandTable table, int argc, char **argv);
