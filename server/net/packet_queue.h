/* Packets between the loop thread and a network thread. Each direction has a queue, with one
 * writer and one reader, and packets arrive in order. */
#pragma once

#include <stdatomic.h>
#include <uv.h>

#include "base/bytes.h"
#include "base/os/threads.h"

typedef enum {
    /* Both ways. */
    PACKET_DATA,  /* plain bytes, on `channel` */
    PACKET_CLOSE, /* to the network thread, with a Refusal as `number` */

    /* To the loop thread. */
    PACKET_OPENED,       /* a PeerIdentity */
    PACKET_GARBLED,      /* a packet of `number` bytes, on `channel`, did not decrypt */
    PACKET_ACKNOWLEDGED, /* a reliable packet of `number` bytes has arrived */
    PACKET_PING,         /* a Ping */

    /* To the network thread. */
    PACKET_PONG, /* the Ping, and the reply to it */
    PACKET_ADMIT_NO_MORE,
    PACKET_END,
} PacketKind;

/* A place is used again, so a connection is known by its serial too. */
typedef struct {
    uint32_t serial;
    uint16_t place;
} ConnectionId;

typedef struct {
    ConnectionId connection;
    uint8_t kind, channel;
    uint16_t round_trip_ms;
    uint32_t number, size;
} Packet;

typedef struct {
    Wake wake;
    Buffer pushed; /* the writer's */
    uv_mutex_t mutex;
    Buffer published;
    _Atomic size_t unread; /* bytes */
    _Atomic uint64_t takes;
    Buffer taken; /* the reader's */
} PacketQueue;

/* `wake` asks the reader to call packet_queue_take. The queue must not move. */
void packet_queue_init(PacketQueue *queue, Wake wake);
void packet_queue_free(PacketQueue *queue);

/* The reader sees what was pushed once it is published. */
void packet_queue_push(PacketQueue *queue, Packet packet, Bytes contents);
void packet_queue_publish(PacketQueue *queue);
/* Whether the reader is so far behind that the writer must hold back all that it can. */
bool packet_queue_is_full(const PacketQueue *queue);

/* All published packets, which last until the next call. A copy reads them again. */
Reader packet_queue_take(PacketQueue *queue);
/* False after the last. The contents are not aligned. */
bool packets_next(Reader *packets, Packet *packet, Bytes *contents);
