#include "server/net/endpoint.h"

#include <sodium.h>
#include <string.h>

#include "base/allowances.h"
#include "base/os/threads.h"
#include "protocol/wire/mailbox.h"
#include "protocol/wire/recovery.h"
#include "server/net/connection.h"
#include "server/net/loop.h"
#include "server/net/screen.h"
#include "server/net/status.h"
#include "server/report/log.h"

enum {
    FREE_PEERS_MIN = 32,
    HALF_OPEN_MS = 3000,
    SWEEP_MS = 50,
    STUCK_MS = 3000,
    SOCKET_BUFFER = 4 << 20,
    CLIENT_WAITING_DATA_MAX = 256 << 10,
    BUSY_SERVICE_MS = 10,
    IDLE_SERVICE_MS = 250,
    DATAGRAMS_PER_SERVICE = 256, /* ENet's own limit */
    SERVICES_AT_ONCE = 16,
};

struct Endpoint {
    ENetHost *host;
    _Atomic uint64_t connection_count, bytes_sent, bytes_received;
    Tray from_loop;
    bool running;

    uv_thread_t thread;
    uv_loop_t loop;
    uv_poll_t readable;
    uv_timer_t timer;
    uv_async_t letters;

    Connections connections;
    Allowances connects;    /* by address */
    uint64_t *half_open_ms; /* of each peer: since when, or 0 */
    uint64_t swept_ms, hastened_ms;
    uint64_t loop_readings, loop_seen_ms; /* when their count last rose */
    bool admits_no_more;
};

/* ENet gives its intercept no context. */
static Endpoint *bound;

static bool widen_buffers(ENetSocket socket, int max_players) {
    int granted = 0;
    if (enet_socket_set_option(socket, ENET_SOCKOPT_RCVBUF, SOCKET_BUFFER) != 0 ||
        enet_socket_set_option(socket, ENET_SOCKOPT_SNDBUF, SOCKET_BUFFER) != 0 ||
        getsockopt(socket, SOL_SOCKET, SO_RCVBUF, &granted, &(socklen_t){sizeof granted}) != 0) {
        return false;
    }
    if (granted < SOCKET_BUFFER) {
        log_line(max_players > 200 ? LOG_WARNING : LOG_INFO,
                 "the kernel limits the socket's buffer to %d KiB; for hundreds of players, set "
                 "net.core.rmem_max and net.core.wmem_max to %d",
                 granted / 2048, SOCKET_BUFFER);
    }
    return true;
}

/* The loop thread answers a ping, so that an answer shows it to be alive. */
static int ENET_CALLBACK intercept(ENetHost *host, ENetEvent *event) {
    (void)event;
    Bytes datagram = {host->receivedData, host->receivedDataLength};
    Ping ping = {host->receivedAddress};
    if (status_read_request(datagram, &ping.token)) {
        tray_write(bound->connections.to_loop, (Letter){.kind = LETTER_PING},
                   (Bytes){(const uint8_t *)&ping, sizeof ping});
        return true;
    }
    return !datagram_is_harmless(datagram);
}

Endpoint *endpoint_bind(ENetAddress address, size_t peers, const Settings *settings, Error *error) {
    ENetHost *host =
        enet_initialize() == 0 ? enet_host_create(&address, peers, CHANNEL_COUNT, 0, 0) : NULL;
    if (!host || !widen_buffers(host->socket, settings->max_players)) {
        error_set(error, "cannot listen on %s:%d: %s", settings->bind, settings->port,
                  strerror(errno));
        enet_host_destroy(host);
        return NULL;
    }
    host->maximumPacketSize = cipher_packet_size(CHANNEL_MOTION, PACKET_PLAIN_MAX);
    host->maximumWaitingData = CLIENT_WAITING_DATA_MAX;
    /* Above the limit on players, so that one too many can still be told why. */
    host->duplicatePeers = 2 * (size_t)settings->max_per_address + 16;
    host->intercept = intercept;
    uint64_t each = (uint64_t)settings->max_per_address;
    bound = NEW(Endpoint);
    *bound = (Endpoint){host, .connects.rate = {8 * each + 16, each, 1000},
                        .half_open_ms = memory_zeroed(peers, sizeof(uint64_t))};
    randombytes_buf(&bound->connects.salt, sizeof(uint64_t));
    return bound;
}

int endpoint_port(const Endpoint *endpoint) {
    return endpoint->host->address.port;
}

Traffic endpoint_traffic(const Endpoint *endpoint) {
    return (Traffic){endpoint->connection_count, endpoint->bytes_sent, endpoint->bytes_received};
}

static void remove_connection(Endpoint *endpoint, Connection *connection) {
    connection_destroy(connection);
    endpoint->connection_count--;
}

static void handle(Endpoint *endpoint, const ENetEvent *event) {
    Connection *connection = event->peer->data;
    if (event->type == ENET_EVENT_TYPE_RECEIVE) {
        if (connection) {
            connection_receive(connection, event->channelID,
                               (Bytes){event->packet->data, event->packet->dataLength});
        }
        enet_packet_destroy(event->packet);
    } else if (event->type == ENET_EVENT_TYPE_DISCONNECT && connection) {
        remove_connection(endpoint, connection);
    } else if (event->type == ENET_EVENT_TYPE_CONNECT) {
        connection = connection_open(&endpoint->connections, event->peer, event->data);
        endpoint->connection_count++;
        if (endpoint->admits_no_more) {
            connection_close(connection, REFUSAL_STOPPING);
        } else if (!allowances_spend(&endpoint->connects, event->peer->address.host,
                                     endpoint->connections.now_ms)) {
            connection_refuse(connection, REFUSAL_TOO_FAST);
        }
    }
}

/* ENet gives a half-open connection a peer for 31 s, unannounced. Returns how many are free. */
static size_t drop_half_open(Endpoint *endpoint, uint64_t until_ms, uint64_t now_ms) {
    size_t free_peers = 0;
    for (size_t i = 0; i < endpoint->host->peerCount; i++) {
        ENetPeer *peer = &endpoint->host->peers[i];
        uint64_t *since_ms = &endpoint->half_open_ms[i];
        *since_ms = peer->state != ENET_PEER_STATE_ACKNOWLEDGING_CONNECT ? 0
                    : *since_ms                                          ? *since_ms
                                                                         : now_ms;
        if (*since_ms && *since_ms <= until_ms) {
            enet_peer_reset(peer);
            *since_ms = 0;
        }
        free_peers += peer->state == ENET_PEER_STATE_DISCONNECTED;
    }
    return free_peers;
}

/* Ends what has taken too long to join or to close. Whoever has been longest without joining also
 * makes room, so that a newcomer always finds some. */
static void sweep(Endpoint *endpoint, uint64_t now_ms) {
    size_t free_peers = 0;
    for (uint64_t age_ms = HALF_OPEN_MS; age_ms >= SWEEP_MS && free_peers < FREE_PEERS_MIN;
         age_ms /= 2) {
        free_peers = drop_half_open(endpoint, now_ms - MIN_OF(age_ms, now_ms), now_ms);
    }
    for (ListLink *link = endpoint->connections.outsiders.first, *next; link; link = next) {
        next = link->next;
        Connection *connection = LIST_OWNER(link, Connection, outside);
        bool late = now_ms >= connection->deadline_ms;
        if (free_peers < FREE_PEERS_MIN) {
            enet_peer_disconnect_now(connection->peer, REFUSAL_HANDSHAKE);
            remove_connection(endpoint, connection);
            free_peers++;
        } else if (late && connection->closing) {
            remove_connection(endpoint, connection);
        } else if (late) {
            connection_refuse(connection, REFUSAL_HANDSHAKE);
        }
    }
}

static void hasten_recovery(ENetHost *host) {
    for (ENetPeer *peer = host->peers; peer < host->peers + host->peerCount; peer++) {
        if (peer->data) {
            peer_hasten_recovery(peer);
        }
    }
}

/* Returns whether more may be waiting. */
static bool receive_some(Endpoint *endpoint) {
    enet_uint32 before = endpoint->host->totalReceivedPackets;
    ENetEvent event;
    /* A failure is about one datagram, such as an oversize one, and never about the socket. */
    int result = enet_host_service(endpoint->host, &event, 0);
    bool ended_early = result < 0 || (result > 0 && event.type != ENET_EVENT_TYPE_RECEIVE);
    for (; result > 0; result = enet_host_check_events(endpoint->host, &event)) {
        handle(endpoint, &event);
    }
    tray_post(endpoint->connections.to_loop);
    return ended_early || endpoint->host->totalReceivedPackets - before >= DATAGRAMS_PER_SERVICE;
}

/* Datagrams then wait in the kernel, which drops what does not fit, and clients see the silence. */
static bool loop_is_behind(Endpoint *endpoint) {
    const Tray *to_loop = endpoint->connections.to_loop;
    if (to_loop->readings != endpoint->loop_readings) {
        endpoint->loop_readings = to_loop->readings;
        endpoint->loop_seen_ms = uv_now(&endpoint->loop);
    }
    return tray_is_full(to_loop) || uv_now(&endpoint->loop) - endpoint->loop_seen_ms > STUCK_MS;
}

static void on_timer(uv_timer_t *timer);
static void on_readable(uv_poll_t *readable, int status, int events);

/* A service call scans every peer, so in a crowd the timer alone makes them. libuv refuses these
 * calls only for a handle that is closing. */
static void choose_pace(Endpoint *endpoint) {
    uint64_t period_ms = endpoint->connection_count ? BUSY_SERVICE_MS : IDLE_SERVICE_MS;
    if (uv_timer_get_repeat(&endpoint->timer) != period_ms) {
        (void)uv_timer_start(&endpoint->timer, on_timer, period_ms, period_ms);
    }
    bool polls = endpoint->connection_count < CROWD && !loop_is_behind(endpoint);
    if (polls != (uv_is_active((uv_handle_t *)&endpoint->readable) != 0)) {
        (void)(polls ? uv_poll_start(&endpoint->readable, UV_READABLE, on_readable)
                     : uv_poll_stop(&endpoint->readable));
    }
}

static void finish_turn(Endpoint *endpoint) {
    if (endpoint->connections.must_flush) {
        endpoint->connections.must_flush = false;
        enet_host_flush(endpoint->host);
    }
    tray_post(endpoint->connections.to_loop);
    /* ENet's own counts wrap at 4 GiB. */
    endpoint->bytes_sent += endpoint->host->totalSentData;
    endpoint->bytes_received += endpoint->host->totalReceivedData;
    endpoint->host->totalSentData = endpoint->host->totalReceivedData = 0;
    choose_pace(endpoint);
}

static void service(Endpoint *endpoint) {
    uint64_t now_ms = endpoint->connections.now_ms = uv_now(&endpoint->loop);
    if (now_ms - endpoint->swept_ms >= SWEEP_MS) {
        endpoint->swept_ms = now_ms;
        sweep(endpoint, now_ms);
    }
    if (now_ms - endpoint->hastened_ms >= RECOVERY_PERIOD_MS) {
        endpoint->hastened_ms = now_ms;
        hasten_recovery(endpoint->host);
    }
    for (int round = 0;
         round < SERVICES_AT_ONCE && !loop_is_behind(endpoint) && receive_some(endpoint); round++) {
    }
    finish_turn(endpoint);
}

static void on_timer(uv_timer_t *timer) {
    service(timer->data);
}

static void on_readable(uv_poll_t *readable, int status, int events) {
    (void)status;
    (void)events;
    service(readable->data);
}

static void send_pong(Endpoint *endpoint, Bytes contents) {
    ENetAddress address;
    memcpy(&address, contents.data, sizeof address);
    ENetBuffer reply = {.data = (void *)(contents.data + sizeof address),
                        .dataLength = contents.size - sizeof address};
    /* One that cannot be sent is as good as lost, and the asker repeats. */
    int sent = enet_socket_send(endpoint->host->socket, &address, &reply, 1);
    endpoint->bytes_sent += (uint64_t)MAX_OF(sent, 0);
}

static void admit_no_more(Endpoint *endpoint) {
    endpoint->admits_no_more = true;
    for (size_t i = 0; i < endpoint->host->peerCount; i++) {
        if (endpoint->host->peers[i].data) {
            connection_close(endpoint->host->peers[i].data, REFUSAL_STOPPING);
        }
    }
}

static void take_letter(void *context, const Letter *letter, Bytes contents) {
    Endpoint *endpoint = context;
    Connection *connection = endpoint->host->peers[letter->connection.peer].data;
    bool is_there = connection && connection->id.serial == letter->connection.serial;
    if (letter->kind == LETTER_PACKET && is_there) {
        connection_send(connection, letter->channel, contents);
    } else if (letter->kind == LETTER_CLOSE && is_there) {
        connection_close(connection, letter->number);
    } else if (letter->kind == LETTER_PONG) {
        send_pong(endpoint, contents);
    } else if (letter->kind == LETTER_ADMIT_NO_MORE) {
        admit_no_more(endpoint);
    } else if (letter->kind == LETTER_END) {
        uv_stop(&endpoint->loop);
    }
}

static void on_letters(uv_async_t *letters) {
    Endpoint *endpoint = letters->data;
    endpoint->connections.now_ms = uv_now(&endpoint->loop);
    tray_read(&endpoint->from_loop, take_letter, endpoint);
    finish_turn(endpoint);
}

static void run(void *context) {
    Endpoint *endpoint = context;
    background_enter();
    endpoint->loop_seen_ms = uv_now(&endpoint->loop);
    choose_pace(endpoint);
    (void)uv_run(&endpoint->loop, UV_RUN_DEFAULT); /* says only whether handles remain */
}

Tray *endpoint_start(Endpoint *endpoint, const KeyPair *key, Tray *to_loop, Error *error) {
    endpoint->connections = (Connections){*key, to_loop};
    endpoint->readable.data = endpoint->timer.data = endpoint->letters.data = endpoint;
    int result = uv_loop_init(&endpoint->loop);
    if (result == 0) {
        tray_init(&endpoint->from_loop, loop_waker(&endpoint->letters));
        result = uv_timer_init(&endpoint->loop, &endpoint->timer);
        result = result ? result : uv_async_init(&endpoint->loop, &endpoint->letters, on_letters);
        result = result ? result
                        : uv_poll_init_socket(&endpoint->loop, &endpoint->readable,
                                              endpoint->host->socket);
        result = result ? result : uv_thread_create(&endpoint->thread, run, endpoint);
        if (result) {
            loop_close(&endpoint->loop);
            tray_free(&endpoint->from_loop);
        }
    }
    if (result) {
        error_set(error, "cannot start the network thread: %s", uv_strerror(result));
        return NULL;
    }
    endpoint->running = true;
    return &endpoint->from_loop;
}

void endpoint_destroy(Endpoint *endpoint) {
    if (endpoint->running) {
        tray_write(&endpoint->from_loop, (Letter){.kind = LETTER_END}, (Bytes){0});
        tray_post(&endpoint->from_loop);
        (void)uv_thread_join(
            &endpoint->thread); /* fails only for a thread that was never started */
        loop_close(&endpoint->loop);
        tray_free(&endpoint->from_loop);
    }
    for (size_t i = 0; i < endpoint->host->peerCount; i++) {
        if (endpoint->host->peers[i].data) {
            connection_destroy(endpoint->host->peers[i].data);
        }
    }
    enet_host_destroy(endpoint->host);
    enet_deinitialize();
    allowances_free(&endpoint->connects);
    free(endpoint->half_open_ms);
    buffer_free(&endpoint->connections.scratch);
    free(endpoint);
}
