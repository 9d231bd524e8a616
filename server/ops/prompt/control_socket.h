/* The Unix socket in a world's folder. It takes a command a line, and gives a JSON reply a line. */
#pragma once

#include "base/error.h"

#define CONTROL_SOCKET_FILE "control.sock"

/* Each returns a descriptor, or -1. The folder's path may be of any length. */
int control_socket_connect(const char *folder, Error *error);
/* For its owner alone. The caller has locked the world, so a socket that is there is a dead one. */
int control_socket_listen(const char *folder, Error *error);
