/* Where a server is, as people write it. */
#pragma once

#include "base/error.h"

#define DEFAULT_PORT "28450"

enum { HOST_SIZE = 256 };

/* HOST or HOST:PORT. The host comes in lower case. */
bool address_parse(const char *address, char host[HOST_SIZE], int *port, Error *error);
