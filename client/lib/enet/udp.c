/* The default platform: ENet over IPv4, and its clock. */
#include "base/memory.h"
#include "client/lib/platform.h"
#include "protocol/enet/tuning.h"
#include "protocol/wire/cipher.h"
#include "protocol/wire/mailbox.h"

enum { WAITING_DATA_MAX = 4 << 20, CONNECT_MIN_MS = 5000, CONNECT_MAX_MS = 7000 };

typedef struct {
    ENetHost *host;
    ENetPeer *peer;
    ENetPacket *received; /* the last, whose bytes are lent */
    bool connected;
    uint32_t hastened_ms;
} Udp;

static void *open_udp(void *context, const char *name, int port, RefusalWords *failure) {
    (void)context;
    ENetAddress address = {.port = (enet_uint16)port};
    ENetHost *host = enet_initialize() == 0 ? enet_host_create(NULL, 1, CHANNEL_COUNT, 0, 0) : NULL;
    if (!host) {
        *failure = (RefusalWords){"no_socket", "cannot open a UDP socket"};
        return NULL;
    }
    if (port < 1 || port > UINT16_MAX || enet_address_set_host(&address, name) != 0) {
        enet_host_destroy(host);
        *failure = (RefusalWords){"bad_address",
                                  "wanted a host with an IPv4 address, and a port from 1 to 65535"};
        return NULL;
    }
    host->mtu = PEER_MTU;
    host->maximumPacketSize = cipher_packet_size(CHANNEL_MOTION, PACKET_PLAIN_MAX);
    host->maximumWaitingData = WAITING_DATA_MAX;
    Udp *udp = NEW(Udp);
    *udp = (Udp){
        host, memory_checked(enet_host_connect(host, &address, CHANNEL_COUNT, PROTOCOL_VERSION))};
    udp->peer->mtu = PEER_MTU;
    enet_peer_timeout(udp->peer, 0, CONNECT_MIN_MS, CONNECT_MAX_MS);
    return udp;
}

/* ENet refuses a packet only for a peer that is on its way out, which an event then reports. */
static void send_packet(void *peer, Channel channel, Bytes bytes) {
    const Udp *udp = peer;
    ENetPacket *packet = memory_checked(enet_packet_create(
        bytes.data, bytes.size, channel == CHANNEL_MOTION ? 0 : ENET_PACKET_FLAG_RELIABLE));
    if (enet_peer_send(udp->peer, channel, packet) != 0) {
        enet_packet_destroy(packet);
    }
}

static void flush(void *peer) {
    const Udp *udp = peer;
    enet_host_flush(udp->host);
}

static TransportEvent receive(void *peer, bool reads, uint32_t timeout_ms) {
    Udp *udp = peer;
    enet_packet_destroy(udp->received);
    udp->received = NULL;
    if (udp->connected && udp->host->serviceTime - udp->hastened_ms >= RECOVERY_PERIOD_MS) {
        udp->hastened_ms = udp->host->serviceTime;
        peer_hasten_recovery(udp->peer);
    }
    ENetEvent event;
    /* A failure is about one datagram; a dead path shows as a timeout. */
    if ((reads ? enet_host_service(udp->host, &event, timeout_ms)
               : enet_host_check_events(udp->host, &event)) <= 0) {
        return (TransportEvent){TRANSPORT_NOTHING};
    }
    if (event.type == ENET_EVENT_TYPE_CONNECT) {
        udp->connected = true;
        peer_configure(udp->peer);
        return (TransportEvent){TRANSPORT_CONNECT};
    }
    if (event.type == ENET_EVENT_TYPE_RECEIVE) {
        udp->received = event.packet;
        return (TransportEvent){
            TRANSPORT_PACKET, event.channelID, {event.packet->data, event.packet->dataLength}};
    }
    return (TransportEvent){TRANSPORT_DISCONNECT, .refusal = event.data};
}

static void close_udp(void *peer) {
    Udp *udp = peer;
    enet_packet_destroy(udp->received);
    enet_peer_disconnect_now(udp->peer, REFUSAL_NONE);
    enet_host_destroy(udp->host);
    free(udp);
}

static uint32_t round_trip_ms(const void *peer) {
    const Udp *udp = peer;
    return udp->peer->roundTripTime;
}

static int64_t descriptor(const void *peer) {
    const Udp *udp = peer;
    return (int64_t)udp->host->socket;
}

static uint32_t now_ms(void *context) {
    (void)context;
    return enet_time_get();
}

static const ClientTransport transport = {open_udp,  send_packet,   flush,     receive,
                                          close_udp, round_trip_ms, descriptor};

const Platform default_platform = {&transport, now_ms};
