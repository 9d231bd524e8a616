#include "tests/unit/net/memory.h"

#include "server/net/connection.h"
#include "server/net/loop.h"
#include "tests/support/testing.h"

enum { PIPES_MAX = 128 };

/* One client's, which is named by its index as `connection.place`. */
typedef struct {
    Memory *memory;
    PacketQueue down;
    Connection *connection; /* the network thread's */
    bool closing;           /* likewise */
    Buffer arrived;         /* the client's: Packets, each with its contents */
    size_t taken;
} Pipe;

struct Memory {
    Transport transport;
    Connections *all;
    Bell wake;
    PacketQueue up;
    Pipe pipes[PIPES_MAX];

    /* The clients' thread's. */
    size_t pipe_count;
    uint32_t now_ms;
    Buffer carried;
    bool withholds;
};

/* ---- The server's end ---- */

static uint8_t *server_send(void *peer, Channel channel, size_t size, bool tracked) {
    static const uint8_t blank[2 * PACKET_PLAIN_MAX];
    Pipe *pipe = peer;
    packet_queue_push(&pipe->down,
                      (Packet){.kind = PACKET_DATA, (uint8_t)channel, .number = tracked},
                      (Bytes){blank, size});
    return pipe->down.pushed.data + pipe->down.pushed.size - size;
}

static void server_close(void *peer, Refusal refusal) {
    Pipe *pipe = peer;
    pipe->closing = true;
    packet_queue_push(&pipe->down, (Packet){.kind = PACKET_CLOSE, .number = refusal}, (Bytes){0});
}

static void server_drop(void *peer, Refusal refusal) {
    Pipe *pipe = peer;
    if (!pipe->closing) {
        server_close(pipe, refusal);
    }
    pipe->connection = NULL;
}

static void drain(PacketQueue *queue, void (*take)(void *, const Packet *, Bytes), void *context) {
    Packet packet;
    Bytes contents;
    for (Reader packets = packet_queue_take(queue); packets_next(&packets, &packet, &contents);) {
        take(context, &packet, contents);
    }
}

static void server_take(void *context, const Packet *packet, Bytes contents) {
    Memory *memory = context;
    Pipe *pipe = &memory->pipes[packet->connection.place];
    if (packet->kind == PACKET_OPENED) {
        IpAddress address;
        memcpy(&address, contents.data, sizeof address);
        packet_queue_push(&pipe->down, (Packet){.kind = PACKET_OPENED}, (Bytes){0});
        pipe->connection =
            connection_open(memory->all, &memory->transport, pipe, address, PROTOCOL_VERSION);
        if (!pipe->connection) {
            server_drop(pipe, REFUSAL_TOO_FAST);
        }
    } else if (pipe->connection && packet->kind == PACKET_DATA) {
        connection_receive(pipe->connection, packet->channel, contents);
    } else if (pipe->connection && packet->kind == PACKET_ACKNOWLEDGED) {
        connection_delivered(pipe->connection, packet->number, 1);
    } else if (pipe->connection) {
        connection_destroy(pipe->connection);
    }
}

static void on_wake(void *context) {
    Memory *memory = context;
    drain(&memory->up, server_take, memory);
}

static bool server_start(Transport *transport, Connections *all, Error *error) {
    Memory *memory = (Memory *)transport;
    memory->all = all;
    return bell_start(&memory->wake, all->loop, on_wake, memory) == 0 || FAIL(error, "no handle");
}

static void server_flush(Transport *transport) {
    for (size_t i = 0; i < PIPES_MAX; i++) {
        packet_queue_publish(&((Memory *)transport)->pipes[i].down);
    }
}

static void server_destroy(Transport *transport) {
    Memory *memory = (Memory *)transport;
    bell_free(&memory->wake);
    for (size_t i = 0; i < PIPES_MAX; i++) {
        packet_queue_free(&memory->pipes[i].down);
        buffer_free(&memory->pipes[i].arrived);
    }
    packet_queue_free(&memory->up);
    buffer_free(&memory->carried);
    free(memory);
}

/* ---- The clients' end ---- */

static void tell_server(Pipe *pipe, Packet packet, Bytes contents) {
    packet.connection.place = (uint16_t)(pipe - pipe->memory->pipes);
    packet_queue_push(&pipe->memory->up, packet, contents);
    packet_queue_publish(&pipe->memory->up);
}

static void *client_open_pipe(void *context, const char *host, int port, RefusalWords *failure) {
    (void)port;
    Memory *memory = context;
    IpAddress address;
    if (!ip_parse(host, &address)) {
        *failure = (RefusalWords){"bad_address", "that is no address in memory"};
        return NULL;
    }
    assert_true(memory->pipe_count < PIPES_MAX);
    Pipe *pipe = &memory->pipes[memory->pipe_count++];
    tell_server(pipe, (Packet){.kind = PACKET_OPENED}, (Bytes){address.bytes, sizeof address});
    return pipe;
}

static void client_send(void *peer, Channel channel, Bytes packet) {
    Pipe *pipe = peer;
    buffer_append(&pipe->memory->carried, packet.data, packet.size);
    tell_server(pipe, (Packet){.kind = PACKET_DATA, (uint8_t)channel}, packet);
}

static void client_flush(void *peer) {
    (void)peer; /* each packet has gone already */
}

static void client_keep(void *context, const Packet *packet, Bytes contents) {
    buffer_append(context, packet, sizeof *packet);
    buffer_append(context, contents.data, contents.size);
}

static TransportEvent client_take(void *peer, bool reads, uint32_t timeout_ms) {
    (void)timeout_ms;
    Pipe *pipe = peer;
    if (reads) {
        drain(&pipe->down, client_keep, &pipe->arrived);
    }
    if (pipe->taken == pipe->arrived.size) {
        return (TransportEvent){TRANSPORT_NOTHING};
    }
    Packet packet;
    memcpy(&packet, pipe->arrived.data + pipe->taken, sizeof packet);
    Bytes contents = {pipe->arrived.data + pipe->taken + sizeof packet, packet.size};
    pipe->taken += sizeof packet + packet.size;
    if (packet.kind != PACKET_DATA) {
        return (TransportEvent){packet.kind == PACKET_OPENED ? TRANSPORT_CONNECT
                                                             : TRANSPORT_DISCONNECT,
                                .refusal = packet.number};
    }
    buffer_append(&pipe->memory->carried, contents.data, contents.size);
    if (packet.number && !pipe->memory->withholds) {
        tell_server(pipe, (Packet){.kind = PACKET_ACKNOWLEDGED, .number = packet.size}, (Bytes){0});
    }
    return (TransportEvent){TRANSPORT_PACKET, packet.channel, contents};
}

static void client_close(void *peer) {
    tell_server(peer, (Packet){.kind = PACKET_CLOSE}, (Bytes){0});
}

static uint32_t client_round_trip_ms(const void *peer) {
    (void)peer;
    return 1;
}

static int64_t client_descriptor(const void *peer) {
    (void)peer;
    return -1;
}

static uint32_t now_ms(void *context) {
    return ((const Memory *)context)->now_ms;
}

/* ---- The test's ---- */

Memory *memory_transport_create(void) {
    Memory *memory = NEW(Memory);
    memory->transport = (Transport){server_start, server_flush, NULL,       server_destroy,
                                    server_send,  server_close, server_drop};
    packet_queue_init(&memory->up, bell_waker(&memory->wake));
    for (size_t i = 0; i < PIPES_MAX; i++) {
        memory->pipes[i].memory = memory;
        packet_queue_init(&memory->pipes[i].down, (Wake){0});
    }
    return memory;
}

Transport *memory_transport(Memory *memory) {
    return &memory->transport;
}

Platform memory_platform(Memory *memory) {
    static const ClientTransport transport = {client_open_pipe, client_send,  client_flush,
                                              client_take,      client_close, client_round_trip_ms,
                                              client_descriptor};
    return (Platform){&transport, now_ms, memory};
}

void memory_pass_time(Memory *memory, uint32_t ms) {
    memory->now_ms += ms;
}

Bytes memory_carried(const Memory *memory) {
    return buffer_bytes(&memory->carried);
}

void memory_withhold_receipts(Memory *memory, bool withhold) {
    memory->withholds = withhold;
}
