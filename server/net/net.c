#include "server/net/net.h"

#include "protocol/wire/status.h"
#include "server/net/endpoint.h"
#include "server/net/remote.h"

enum { SPARE_PLACES = 2 * PLAYERS_ADDED_MAX }; /* for those who have not joined yet */

_Static_assert((int)SERVER_NAME_MAX <= (int)STATUS_NAME_MAX, "a status holds the whole name");

/* A network thread, as the loop thread has it. */
typedef struct {
    Endpoint *endpoint;
    PacketQueue from_endpoint, *to_endpoint;
    Remote *remotes; /* by place */
    size_t remotes_end;
    uint64_t tick_takes; /* of `to_endpoint`, before it was handed the last tick's packets */
} Shard;

struct Net {
    Quota quota;
    Shard shards[NETWORK_THREADS_MAX], *shards_end;
    Hub *hub;
    size_t remote_count;
    List hurried; /* of the sessions' outboxes */
    uint64_t sent_tick;
    bool stopping;
    Buffer scratch;
};

size_t net_capacity(const Settings *settings) {
    return (size_t)settings->max_players + SPARE_PLACES;
}

Net *net_create(const Settings *settings) {
    Net *net = NEW(Net);
    quota_init(&net->quota, net_capacity(settings), settings->max_per_address);
    net->shards_end = net->shards + settings_network_threads(settings);
    for (Shard *shard = net->shards; shard < net->shards_end; shard++) {
        shard->endpoint = endpoint_create(&net->quota);
        shard->remotes = memory_zeroed(net_capacity(settings), sizeof(Remote));
    }
    return net;
}

void net_add_transport(Net *net, int thread, Transport *transport) {
    endpoint_add_transport(net->shards[thread].endpoint, transport);
}

Traffic net_traffic(const Net *net) {
    Traffic traffic = {net->quota.count};
    for (const Shard *shard = net->shards; shard < net->shards_end; shard++) {
        traffic.bytes_sent += endpoint_connections(shard->endpoint)->bytes_sent;
        traffic.bytes_received += endpoint_connections(shard->endpoint)->bytes_received;
    }
    return traffic;
}

bool net_start(Net *net, Hub *hub, const KeyPair *key, Wake wake, Error *error) {
    net->hub = hub;
    bool started = true;
    for (Shard *shard = net->shards; shard < net->shards_end; shard++) {
        packet_queue_init(&shard->from_endpoint, wake);
        started = started && (shard->to_endpoint = endpoint_start(shard->endpoint, key,
                                                                  &shard->from_endpoint, error));
    }
    return started;
}

static void open_remote(Net *net, Shard *shard, ConnectionId id, Bytes contents) {
    PeerIdentity other;
    memcpy(&other, contents.data, sizeof other);
    Remote *remote = &shard->remotes[id.place];
    *remote = (Remote){
        session_create(net->hub, other.key, other.address), shard->to_endpoint, id, budget_start(),
        other.transport->packet_max ? other.transport->packet_max : PACKET_PLAIN_MAX};
    remote->session->remote = remote;
    remote->session->transport = other.transport->name;
    remote->session->is_foreign = other.is_foreign;
    remote->session->outbox.hurried_list = &net->hurried;
    net->remote_count++;
    shard->remotes_end = MAX_OF(shard->remotes_end, (size_t)id.place + 1);
}

static void close_remote(Net *net, Remote *remote) {
    session_destroy(remote->session);
    remote->session = NULL;
    net->remote_count--;
}

static void answer_ping(Net *net, PacketQueue *to_endpoint, Bytes contents) {
    Ping ping;
    memcpy(&ping, contents.data, sizeof ping);
    const Sim *sim = net->hub->sim;
    Status status = {PROTOCOL_VERSION, (int)players_online(sim)->count, sim->settings->max_players,
                     HAMLET_VERSION};
    text_print(status.name, sizeof status.name, "%s", sim->settings->name);
    net->scratch.size = 0;
    buffer_append(&net->scratch, &ping, sizeof ping);
    status_write_reply(&status, ping.token, &net->scratch);
    packet_queue_push(to_endpoint, (Packet){.kind = PACKET_PONG}, buffer_bytes(&net->scratch));
}

static void take_packet(Net *net, Shard *shard, const Packet *packet, Bytes contents) {
    Remote *remote = &shard->remotes[packet->connection.place];
    if (packet->kind == PACKET_PING) {
        if (!packet_queue_is_full(shard->to_endpoint)) {
            answer_ping(net, shard->to_endpoint, contents);
        }
    } else if (packet->kind == PACKET_OPENED) {
        if (!net->stopping) {
            open_remote(net, shard, packet->connection, contents);
        }
    } else if (remote->session && packet->kind == PACKET_CLOSE) {
        close_remote(net, remote);
    } else if (remote->session) {
        remote_take(remote, packet, contents);
    }
}

static void prefetch_senders(const Shard *shard, Reader ahead) {
    Session *sessions[PREFETCH_MAX];
    int count = 0;
    Packet packet;
    Bytes contents;
    for (int i = 0; i < PREFETCH_MAX && packets_next(&ahead, &packet, &contents); i++) {
        sessions[count] = shard->remotes[packet.connection.place].session;
        count += packet.kind == PACKET_DATA && sessions[count];
    }
    sessions_prefetch_to_receive(sessions, count);
}

void net_receive(Net *net) {
    for (Shard *shard = net->shards; shard < net->shards_end; shard++) {
        Reader packets = packet_queue_take(&shard->from_endpoint);
        Packet packet;
        Bytes contents;
        for (size_t i = 0; packets_next(&packets, &packet, &contents); i++) {
            if (i % PREFETCH_MAX == 0) {
                prefetch_senders(shard, packets);
            }
            take_packet(net, shard, &packet, contents);
        }
    }
}

bool net_is_behind(const Net *net) {
    bool is_behind = false;
    for (const Shard *shard = net->shards; shard < net->shards_end; shard++) {
        is_behind |= shard->to_endpoint->unread && shard->to_endpoint->takes == shard->tick_takes;
    }
    return is_behind;
}

static void send_to(Net *net, Remote *remote) {
    if (remote->session && !remote_send(remote, net->remote_count >= CROWD)) {
        close_remote(net, remote);
    }
}

static void send_to_all(Net *net, Shard *shard) {
    for (size_t i = 0; i < shard->remotes_end; i++) {
        send_to(net, &shard->remotes[i]);
    }
    shard->tick_takes = shard->to_endpoint->takes;
    packet_queue_publish(shard->to_endpoint);
}

/* Datagrams are most of what a player costs, so in a crowd all that is in no hurry waits for the
 * one that each tick sends anyway. */
void net_send(Net *net) {
    if (net->remote_count < CROWD || net->sent_tick != net->hub->sim->real_tick) {
        net->sent_tick = net->hub->sim->real_tick;
        for (Shard *shard = net->shards; shard < net->shards_end; shard++) {
            send_to_all(net, shard);
        }
    }
    while (net->hurried.first) {
        send_to(net, LIST_OWNER(list_take_first(&net->hurried), Session, outbox.hurried)->remote);
    }
    for (Shard *shard = net->shards; shard < net->shards_end; shard++) {
        packet_queue_publish(shard->to_endpoint);
    }
}

void net_stop(Net *net, const char *reason) {
    RefusalWords words = refusal_words(REFUSAL_STOPPING);
    net->stopping = true;
    for (Shard *shard = net->shards; shard < net->shards_end; shard++) {
        for (Remote *it = shard->remotes; it < shard->remotes + shard->remotes_end; it++) {
            if (it->session) {
                session_end(it->session, verdict_refusal(words.code, "%s%s%s", words.text,
                                                         *reason ? ": " : "", reason));
                send_to(net, it);
            }
        }
        packet_queue_push(shard->to_endpoint, (Packet){.kind = PACKET_ADMIT_NO_MORE}, (Bytes){0});
    }
}

void net_destroy(Net *net) {
    if (!net) {
        return;
    }
    for (Shard *shard = net->shards; shard < net->shards_end; shard++) {
        endpoint_destroy(shard->endpoint);
        for (Remote *it = shard->remotes; it < shard->remotes + shard->remotes_end; it++) {
            if (it->session) {
                close_remote(net, it);
            }
        }
        if (net->hub) {
            packet_queue_free(&shard->from_endpoint);
        }
        free(shard->remotes);
    }
    quota_free(&net->quota);
    buffer_free(&net->scratch);
    free(net);
}
