/* Makes ENet get over a bad moment as soon as the path does. Both ends do so. */
#pragma once

#include <enet/enet.h>

enum { RECOVERY_PERIOD_MS = 250, RESEND_WAIT_MAX_MS = 750, PLAUSIBLE_TIMEOUT_MS = 1000 };

/* Call it for a connected peer at least every RECOVERY_PERIOD_MS. ENet has no settings for this. */
static inline void peer_hasten_recovery(ENetPeer *peer) {
    /* ENet doubles a lost packet's wait without limit, so a channel would stay blocked for as long
     * again as the outage lasted, and could time out on a path that works. */
    ENetList *unacknowledged = &peer->sentReliableCommands;
    for (ENetListIterator at = enet_list_begin(unacknowledged); at != enet_list_end(unacknowledged);
         at = enet_list_next(at)) {
        ENetOutgoingCommand *command = (ENetOutgoingCommand *)at;
        if (command->roundTripTimeout > RESEND_WAIT_MAX_MS) {
            command->roundTripTimeout = RESEND_WAIT_MAX_MS;
            peer->nextTimeout = command->sentTime;
        }
    }
    /* A stall of either end counts as round trips of seconds, which the average forgets only after
     * dozens of packets. This makes ENet ping, and start again from the next answer. */
    if (peer->roundTripTime + 4 * peer->roundTripTimeVariance > PLAUSIBLE_TIMEOUT_MS) {
        peer->lastReceiveTime = 0;
    }
}
