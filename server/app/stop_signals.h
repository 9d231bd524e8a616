/* SIGTERM, SIGINT and SIGHUP ask the server to stop. They stay caught until the process ends, so
 * that none cuts short the creation of a world or the last save, and none is lost to process 1. */
#pragma once

#include "base/error.h"

bool stop_signals_catch(Error *error);
bool stop_signal_came(void);
