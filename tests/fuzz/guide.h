/* A part of fuzz_play.c, since hamlet-play's headers and the server's cannot share a file. */
#pragma once

#include "base/bytes.h"
#include "client/lib/hamlet.h"

/* Reads and uses a guide's answer, given as for odd_json_read. False if it is not JSON. */
bool guide_try(const HamletClient *client, Bytes bytes, bool is_machine);
