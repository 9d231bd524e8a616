#include "server/net/net.h"

#include <arpa/inet.h>

#include "server/net/connection.h"
#include "server/net/remote.h"
#include "server/net/status.h"

enum { SPARE_PEERS = 2 * PLAYERS_ADDED_MAX }; /* for those who have not joined yet */

struct Net {
    Endpoint *endpoint;
    Tray from_endpoint, *to_endpoint;
    Hub *hub;
    Remote *remotes; /* by peer */
    size_t remote_count, remotes_end;
    List hurried; /* of the sessions' outboxes */
    uint64_t sent_tick;
    bool stopping;
    Buffer scratch;
};

static bool read_address(const Settings *settings, ENetAddress *address, Error *error) {
    *address = (ENetAddress){.port = (enet_uint16)settings->port};
    return inet_pton(AF_INET, settings->bind, &address->host) == 1 ||
           FAIL(error, "bind: wanted an IPv4 address such as 0.0.0.0, got \"%.80s\"",
                settings->bind);
}

bool net_check_settings(const Settings *settings, Error *error) {
    return read_address(settings, &(ENetAddress){0}, error);
}

ExitStatus net_bind(const Settings *settings, Net **net, Error *error) {
    ENetAddress address;
    if (!read_address(settings, &address, error)) {
        return EXIT_USAGE;
    }
    size_t peers =
        MIN_OF((size_t)settings->max_players + SPARE_PEERS, ENET_PROTOCOL_MAXIMUM_PEER_ID);
    Endpoint *endpoint = endpoint_bind(address, peers, settings, error);
    if (!endpoint) {
        return EXIT_FAILED;
    }
    *net = NEW(Net);
    **net = (Net){endpoint, .remotes = memory_zeroed(peers, sizeof(Remote))};
    return EXIT_DONE;
}

const Endpoint *net_endpoint(const Net *net) {
    return net->endpoint;
}

bool net_start(Net *net, Hub *hub, const KeyPair *key, Wake wake, Error *error) {
    net->hub = hub;
    tray_init(&net->from_endpoint, wake);
    net->to_endpoint = endpoint_start(net->endpoint, key, &net->from_endpoint, error);
    return net->to_endpoint != NULL;
}

static void open_remote(Net *net, ConnectionId id, Bytes contents) {
    Introduction other;
    memcpy(&other, contents.data, sizeof other);
    Remote *remote = &net->remotes[id.peer];
    *remote = (Remote){session_create(net->hub, other.key, other.address), id, budget_start()};
    remote->session->remote = remote;
    remote->session->outbox.hurried_list = &net->hurried;
    net->remote_count++;
    net->remotes_end = MAX_OF(net->remotes_end, (size_t)id.peer + 1);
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
    buffer_append(&net->scratch, &ping.from, sizeof ping.from);
    status_write_reply(&status, ping.token, &net->scratch);
    tray_write(net->to_endpoint, (Letter){.kind = LETTER_PONG}, buffer_bytes(&net->scratch));
}

static void take_letter(void *context, const Letter *letter, Bytes contents) {
    Net *net = context;
    Remote *remote = &net->remotes[letter->connection.peer];
    if (letter->kind == LETTER_PING) {
        if (!tray_is_full(net->to_endpoint)) {
            answer_ping(net, contents);
        }
    } else if (letter->kind == LETTER_OPENED) {
        if (!net->stopping) {
            open_remote(net, letter->connection, contents);
        }
    } else if (remote->session && letter->kind == LETTER_CLOSE) {
        close_remote(net, remote);
    } else if (remote->session) {
        remote_take(remote, letter, contents);
    }
}

void net_receive(Net *net) {
    tray_read(&net->from_endpoint, take_letter, net);
}

static void send_to(Net *net, Remote *remote) {
    if (remote->session && !remote_send(remote, net->to_endpoint)) {
        close_remote(net, remote);
    }
}

/* Datagrams are most of what a player costs, so in a crowd all that is in no hurry waits for the
 * one that each tick sends anyway. */
void net_send(Net *net) {
    if (net->remote_count < CROWD || net->sent_tick != net->hub->sim->tick) {
        net->sent_tick = net->hub->sim->tick;
        for (size_t i = 0; i < net->remotes_end; i++) {
            send_to(net, &net->remotes[i]);
        }
    }
    while (net->hurried.first) {
        send_to(net, LIST_OWNER(list_take_first(&net->hurried), Session, outbox.hurried)->remote);
    }
    tray_post(net->to_endpoint);
}

void net_stop(Net *net) {
    RefusalWords words = refusal_words(REFUSAL_STOPPING);
    net->stopping = true;
    for (Remote *remote = net->remotes; remote < net->remotes + net->remotes_end; remote++) {
        if (remote->session) {
            session_end(remote->session, verdict_refusal(words.code, "%s", words.text));
            send_to(net, remote);
        }
    }
    tray_write(net->to_endpoint, (Letter){.kind = LETTER_ADMIT_NO_MORE}, (Bytes){0});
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
        tray_free(&net->from_endpoint);
    }
    free(net->remotes);
    buffer_free(&net->scratch);
    free(net);
}
