/* Many players in one process, as a load test that ends by itself. */
#pragma once

#include "client/bot/output.h"
#include "client/identity/identity.h"

enum { SWARM_MAX = 4000 };

/* Names and keys follow from the identity's key, so the same players come back next time. Returns
 * the reply. */
json_t *swarm_run(Identity *identity, int count, int seconds);
