/* Every stored blob ends with a checksum of itself and its row's key, so that neither changed bytes
 * nor a row in the wrong place pass for good. */
#pragma once

#include "base/bytes.h"

uint64_t checksum_of(Bytes bytes, uint64_t seed);

void seal_blob(Buffer *blob, int64_t key);
/* A reader of what was sealed. It has failed if the checksum is wrong. */
Reader unseal_blob(Bytes blob, int64_t key);
