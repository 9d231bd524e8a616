/* How both ends set ENet up. */
#pragma once

#include <enet/enet.h>

enum {
    PEER_MTU = 1200, /* ENet's 1400 does not fit through many VPNs */
    /* With no deceleration, ENet never drops motion packets of its own accord. */
    THROTTLE_INTERVAL_MS = 5000,
    THROTTLE_ACCELERATION = 2,
    THROTTLE_DECELERATION = 0,
    SILENCE_MIN_MS = 11000, /* an outage of 10 s, and the resend that follows it */
    SILENCE_MAX_MS = 20000,
    RECOVERY_PERIOD_MS = 250,
    RESEND_WAIT_MAX_MS = 750,
    PLAUSIBLE_TIMEOUT_MS = 1000,
};

/* Call it once the peer is connected. */
static inline void peer_configure(ENetPeer *peer) {
    peer->mtu = peer->mtu < PEER_MTU ? peer->mtu : PEER_MTU;
    enet_peer_timeout(peer, 0, SILENCE_MIN_MS, SILENCE_MAX_MS);
    enet_peer_throttle_configure(peer, THROTTLE_INTERVAL_MS, THROTTLE_ACCELERATION,
                                 THROTTLE_DECELERATION);
}

/* Makes ENet get over a bad moment as soon as the path does, for which it has no settings. Call it
 * for a connected peer at least every RECOVERY_PERIOD_MS. */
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
