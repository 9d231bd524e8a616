/* A transport in memory, for a real network thread and real clients in one process. The clients'
 * clock moves only by hand. */
#pragma once

#include "client/lib/platform.h"
#include "server/net/transport.h"

typedef struct Memory Memory;

/* Give its transport to a Net, which destroys it. Close the clients before that. */
Memory *memory_transport_create(void);
Transport *memory_transport(Memory *memory);
/* A client on it comes from the address that it is given as the host. */
Platform memory_platform(Memory *memory);
void memory_pass_time(Memory *memory, uint32_t ms);

/* Every byte that the clients have sent or taken. */
Bytes memory_carried(const Memory *memory);
/* While it is set, the server is told of no delivery. */
void memory_withhold_receipts(Memory *memory, bool withhold);
