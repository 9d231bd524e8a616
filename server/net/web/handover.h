/* A queue from one thread to one other. Its bound is that on sockets. */
#pragma once

#include <stdbool.h>
#include <uv.h>

#include "base/list.h"

typedef struct {
    uv_mutex_t mutex;
    List links;
    int bell; /* readable while there may be some */
} Handover;

/* False with errno set. It is to be freed either way. */
bool handover_init(Handover *queue);
void handover_free(Handover *queue);
void handover_push(Handover *queue, ListLink *link);
/* Wakes the reader. */
void handover_ring(Handover *queue);
/* NULL once it is empty. */
ListLink *handover_take(Handover *queue);
