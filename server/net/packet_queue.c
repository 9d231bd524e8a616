#include "server/net/packet_queue.h"

#include <string.h>

#include "base/memory.h"

enum { FULL_BYTES = 1 << 20 };

void packet_queue_init(PacketQueue *queue, Wake wake) {
    *queue = (PacketQueue){wake};
    memory_check_status(uv_mutex_init(&queue->mutex));
}

void packet_queue_free(PacketQueue *queue) {
    uv_mutex_destroy(&queue->mutex);
    buffer_free(&queue->pushed);
    buffer_free(&queue->published);
    buffer_free(&queue->taken);
}

void packet_queue_push(PacketQueue *queue, Packet packet, Bytes contents) {
    packet.size = (uint32_t)contents.size;
    buffer_append(&queue->pushed, &packet, sizeof packet);
    buffer_append(&queue->pushed, contents.data, contents.size);
}

/* Empties `from`, and copies nothing if `to` is empty. */
static void move_packets(Buffer *from, Buffer *to) {
    if (to->size) {
        buffer_append(to, from->data, from->size);
        from->size = 0;
    } else {
        Buffer empty = *to;
        *to = *from;
        *from = empty;
    }
}

void packet_queue_publish(PacketQueue *queue) {
    if (queue->pushed.size) {
        uv_mutex_lock(&queue->mutex);
        move_packets(&queue->pushed, &queue->published);
        queue->unread = queue->published.size;
        uv_mutex_unlock(&queue->mutex);
        wake_up(queue->wake);
    }
}

bool packet_queue_is_full(const PacketQueue *queue) {
    return queue->unread >= FULL_BYTES;
}

Reader packet_queue_take(PacketQueue *queue) {
    queue->taken.size = 0;
    uv_mutex_lock(&queue->mutex);
    move_packets(&queue->published, &queue->taken);
    queue->unread = 0;
    queue->takes++;
    uv_mutex_unlock(&queue->mutex);
    return (Reader){buffer_bytes(&queue->taken)};
}

bool packets_next(Reader *packets, Packet *packet, Bytes *contents) {
    const uint8_t *header = read_bytes(packets, sizeof *packet).data;
    if (header) {
        memcpy(packet, header, sizeof *packet);
        *contents = read_bytes(packets, packet->size);
    }
    return header != NULL;
}
