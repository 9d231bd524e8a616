#include "server/net/net.h"

#include "protocol/wire/status.h"
#include "server/net/endpoint.h"
#include "server/net/remote.h"

enum { SPARE_PLACES = 2 * PLAYERS_ADDED_MAX }; /* for those who have not joined yet */

_Static_assert((int)SERVER_NAME_MAX <= (int)STATUS_NAME_MAX, "a status holds the whole name");

struct Net {
    Endpoint *endpoint;
    PacketQueue from_endpoint, *to_endpoint;
    Hub *hub;
    Remote *remotes; /* by place */
    size_t remote_count, remotes_end;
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
    *net = (Net){endpoint_create(net_capacity(settings), settings->max_per_address),
                 .remotes = memory_zeroed(net_capacity(settings), sizeof(Remote))};
    return net;
}

void net_add_transport(Net *net, Transport *transport) {
    endpoint_add_transport(net->endpoint, transport);
}

Traffic net_traffic(const Net *net) {
    const Connections *all = endpoint_connections(net->endpoint);
    return (Traffic){all->count, all->bytes_sent, all->bytes_received};
}

bool net_start(Net *net, Hub *hub, const KeyPair *key, Wake wake, Error *error) {
    net->hub = hub;
    packet_queue_init(&net->from_endpoint, wake);
    net->to_endpoint = endpoint_start(net->endpoint, key, &net->from_endpoint, error);
    return net->to_endpoint != NULL;
}

static void open_remote(Net *net, ConnectionId id, Bytes contents) {
    PeerIdentity other;
    memcpy(&other, contents.data, sizeof other);
    Remote *remote = &net->remotes[id.place];
    *remote = (Remote){session_create(net->hub, other.key, other.address), id, budget_start()};
    remote->session->remote = remote;
    remote->session->transport = other.transport;
    remote->session->is_foreign = other.is_foreign;
    remote->session->outbox.hurried_list = &net->hurried;
    net->remote_count++;
    net->remotes_end = MAX_OF(net->remotes_end, (size_t)id.place + 1);
}

static void close_remote(Net *net, Remote *remote) {
    session_destroy(remote->session);
    remote->session = NULL;
    net->remote_count--;
}

static void answer_ping(Net *net, Bytes contents) {
    Ping ping;
    memcpy(&ping, contents.data, sizeof ping);
    const Sim *sim = net->hub->sim;
    Status status = {PROTOCOL_VERSION, (int)players_online(sim)->count, sim->settings->max_players,
                     HAMLET_VERSION};
    text_print(status.name, sizeof status.name, "%s", sim->settings->name);
    net->scratch.size = 0;
    buffer_append(&net->scratch, &ping, sizeof ping);
    status_write_reply(&status, ping.token, &net->scratch);
    packet_queue_push(net->to_endpoint, (Packet){.kind = PACKET_PONG}, buffer_bytes(&net->scratch));
}

static void take_packet(void *context, const Packet *packet, Bytes contents) {
    Net *net = context;
    Remote *remote = &net->remotes[packet->connection.place];
    if (packet->kind == PACKET_PING) {
        if (!packet_queue_is_full(net->to_endpoint)) {
            answer_ping(net, contents);
        }
    } else if (packet->kind == PACKET_OPENED) {
        if (!net->stopping) {
            open_remote(net, packet->connection, contents);
        }
    } else if (remote->session && packet->kind == PACKET_CLOSE) {
        close_remote(net, remote);
    } else if (remote->session) {
        remote_take(remote, packet, contents);
    }
}

void net_receive(Net *net) {
    packet_queue_drain(&net->from_endpoint, take_packet, net);
}

static void send_to(Net *net, Remote *remote) {
    if (remote->session && !remote_send(remote, net->to_endpoint)) {
        close_remote(net, remote);
    }
}

/* Datagrams are most of what a player costs, so in a crowd all that is in no hurry waits for the
 * one that each tick sends anyway. */
void net_send(Net *net) {
    if (net->remote_count < CROWD || net->sent_tick != net->hub->sim->real_tick) {
        net->sent_tick = net->hub->sim->real_tick;
        for (size_t i = 0; i < net->remotes_end; i++) {
            send_to(net, &net->remotes[i]);
        }
    }
    while (net->hurried.first) {
        send_to(net, LIST_OWNER(list_take_first(&net->hurried), Session, outbox.hurried)->remote);
    }
    packet_queue_publish(net->to_endpoint);
}

void net_stop(Net *net, const char *reason) {
    RefusalWords words = refusal_words(REFUSAL_STOPPING);
    net->stopping = true;
    for (Remote *remote = net->remotes; remote < net->remotes + net->remotes_end; remote++) {
        if (remote->session) {
            session_end(remote->session, verdict_refusal(words.code, "%s%s%s", words.text,
                                                         *reason ? ": " : "", reason));
            send_to(net, remote);
        }
    }
    packet_queue_push(net->to_endpoint, (Packet){.kind = PACKET_ADMIT_NO_MORE}, (Bytes){0});
}

void net_destroy(Net *net) {
    if (!net) {
        return;
    }
    endpoint_destroy(net->endpoint);
    for (Remote *remote = net->remotes; remote < net->remotes + net->remotes_end; remote++) {
        if (remote->session) {
            close_remote(net, remote);
        }
    }
    if (net->hub) {
        packet_queue_free(&net->from_endpoint);
    }
    free(net->remotes);
    buffer_free(&net->scratch);
    free(net);
}
