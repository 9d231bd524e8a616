/* The standard descriptors. */
#pragma once

#include "base/error.h"

/* Opens /dev/null on each that is closed. Call first of all: the next file or socket would take
 * its number, and be read as input or written over. */
bool descriptors_open_standard(Error *error);
