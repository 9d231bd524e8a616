/* hamlet ctl: the other end of the control socket. */
#pragma once

#include "server/command/command.h"

ExitStatus ctl_main(CommandTable table, int argc, char **argv);
