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
    buffer_free(&queue->draining);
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

void packet_queue_drain(PacketQueue *queue,
                        void (*take)(void *context, const Packet *packet, Bytes contents),
                        void *context) {
    uv_mutex_lock(&queue->mutex);
    move_packets(&queue->published, &queue->draining);
    queue->unread = 0;
    queue->drains++;
    uv_mutex_unlock(&queue->mutex);
    for (Reader reader = {buffer_bytes(&queue->draining)}; reader.rest.size;) {
        Packet packet;
        memcpy(&packet, reader.rest.data, sizeof packet);
        read_bytes(&reader, sizeof packet);
        take(context, &packet, read_bytes(&reader, packet.size));
    }
    queue->draining.size = 0;
}
