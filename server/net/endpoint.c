#include "server/net/endpoint.h"

#include <string.h>

#include "base/array.h"
#include "server/net/loop.h"

struct Endpoint {
    Connections connections;
    ARRAY(Transport *) transports;
    PacketQueue from_loop;
    bool running;

    uv_thread_t thread;
    uv_loop_t loop;
    Bell packets;
    uv_timer_t sweep;
    uv_prepare_t before_sleep;
};

Endpoint *endpoint_create(Quota *quota) {
    Endpoint *endpoint = NEW(Endpoint);
    connections_init(&endpoint->connections, quota);
    packet_queue_init(&endpoint->from_loop, bell_waker(&endpoint->packets));
    return endpoint;
}

void endpoint_add_transport(Endpoint *endpoint, Transport *transport) {
    ARRAY_PUSH(&endpoint->transports, transport);
}

const Connections *endpoint_connections(const Endpoint *endpoint) {
    return &endpoint->connections;
}

static void on_sweep(uv_timer_t *sweep) {
    Endpoint *endpoint = sweep->data;
    connections_sweep(&endpoint->connections);
}

static void before_sleep(uv_prepare_t *handle) {
    Endpoint *endpoint = handle->data;
    ARRAY_EACH (i, &endpoint->transports) {
        endpoint->transports.items[i]->flush(endpoint->transports.items[i]);
    }
    connections_publish(&endpoint->connections);
    if (endpoint->connections.outsiders.first && !uv_is_active((uv_handle_t *)&endpoint->sweep)) {
        (void)uv_timer_start(&endpoint->sweep, on_sweep, SWEEP_MS, 0); /* fails only when closing */
    }
}

static void answer_ping(Bytes contents) {
    Ping ping;
    memcpy(&ping, contents.data, sizeof ping);
    ping.transport->answer_ping(ping.transport, &ping,
                                (Bytes){contents.data + sizeof ping, contents.size - sizeof ping});
}

static void take_packet(Endpoint *endpoint, const Packet *packet, Bytes contents) {
    Connection *connection = connections_find(&endpoint->connections, packet->connection);
    if (packet->kind == PACKET_DATA && connection) {
        connection_send(connection, packet->channel, contents);
    } else if (packet->kind == PACKET_CLOSE && connection) {
        connection_close(connection, packet->number);
    } else if (packet->kind == PACKET_PONG) {
        answer_ping(contents);
    } else if (packet->kind == PACKET_ADMIT_NO_MORE) {
        connections_admit_no_more(&endpoint->connections);
    } else if (packet->kind == PACKET_END) {
        before_sleep(&endpoint->before_sleep); /* the loop stops short of it */
        uv_stop(&endpoint->loop);
    }
}

static void on_packets(void *context) {
    Endpoint *endpoint = context;
    Reader packets = packet_queue_take(&endpoint->from_loop);
    Packet packet;
    Bytes contents;
    for (Reader ahead = packets; packets_next(&ahead, &packet, &contents);) {
        connections_prefetch(&endpoint->connections, packet.connection);
    }
    while (packets_next(&packets, &packet, &contents)) {
        take_packet(endpoint, &packet, contents);
    }
}

static void run(void *context) {
    Endpoint *endpoint = context;
    background_enter();
    (void)uv_run(&endpoint->loop, UV_RUN_DEFAULT); /* says only whether handles remain */
}

static bool succeeded(int result, Error *error) {
    return result == 0 || FAIL(error, "cannot start the network thread: %s", uv_strerror(result));
}

static bool start_thread(Endpoint *endpoint, Error *error) {
    uv_loop_t *loop = &endpoint->loop;
    endpoint->sweep.data = endpoint->before_sleep.data = endpoint;
    bool going = succeeded(bell_start(&endpoint->packets, loop, on_packets, endpoint), error) &&
                 succeeded(uv_timer_init(loop, &endpoint->sweep), error) &&
                 succeeded(uv_prepare_init(loop, &endpoint->before_sleep), error) &&
                 succeeded(uv_prepare_start(&endpoint->before_sleep, before_sleep), error);
    ARRAY_EACH (i, &endpoint->transports) {
        Transport *transport = endpoint->transports.items[i];
        going = going && transport->start(transport, &endpoint->connections, error);
    }
    return going && succeeded(uv_thread_create(&endpoint->thread, run, endpoint), error);
}

PacketQueue *endpoint_start(Endpoint *endpoint, const KeyPair *key, PacketQueue *to_loop,
                            Error *error) {
    if (!succeeded(uv_loop_init(&endpoint->loop), error)) {
        return NULL;
    }
    endpoint->connections.loop = &endpoint->loop;
    endpoint->connections.key = *key;
    endpoint->connections.to_loop = to_loop;
    endpoint->running = start_thread(endpoint, error);
    return endpoint->running ? &endpoint->from_loop : NULL;
}

void endpoint_destroy(Endpoint *endpoint) {
    if (endpoint->running) {
        packet_queue_push(&endpoint->from_loop, (Packet){.kind = PACKET_END}, (Bytes){0});
        packet_queue_publish(&endpoint->from_loop);
        (void)uv_thread_join(&endpoint->thread); /* fails only for one that was never started */
    }
    connections_free(&endpoint->connections);
    if (endpoint->connections.loop) {
        loop_close(&endpoint->loop);
    }
    ARRAY_EACH (i, &endpoint->transports) {
        endpoint->transports.items[i]->destroy(endpoint->transports.items[i]);
    }
    ARRAY_FREE(&endpoint->transports);
    bell_free(&endpoint->packets);
    packet_queue_free(&endpoint->from_loop);
    free(endpoint);
}
