#include "server/net/web/handover.h"

#include <sys/eventfd.h>
#include <unistd.h>

#include "base/memory.h"

bool handover_init(Handover *queue) {
    memory_check_status(uv_mutex_init(&queue->mutex));
    queue->bell = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    return queue->bell >= 0;
}

void handover_free(Handover *queue) {
    uv_mutex_destroy(&queue->mutex);
    (void)close(queue->bell); /* it holds nothing, and may be -1 */
}

void handover_ring(Handover *queue) {
    (void)eventfd_write(queue->bell, 1); /* fails only if it has rung already */
}

void handover_push(Handover *queue, ListLink *link) {
    uv_mutex_lock(&queue->mutex);
    list_append(&queue->links, link);
    uv_mutex_unlock(&queue->mutex);
    handover_ring(queue);
}

ListLink *handover_take(Handover *queue) {
    (void)eventfd_read(queue->bell, &(eventfd_t){0}); /* fails if it has not rung */
    uv_mutex_lock(&queue->mutex);
    ListLink *link = queue->links.first ? list_take_first(&queue->links) : NULL;
    uv_mutex_unlock(&queue->mutex);
    return link;
}
