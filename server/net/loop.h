/* What both of the server's libuv loops need. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <uv.h>

#include "base/os/threads.h"

/* By which any thread wakes a loop. uv_async_t would do, but before libuv 1.45 its loop spins and
 * yields until the waker has run again, and that is a thread which it has just preempted. */
typedef struct {
    uv_poll_t readable;
    void (*call)(void *context); /* on the loop; may be NULL */
    void *context;
    int eventfd;
    bool is_open;
    atomic_bool has_rung;
} Bell;

/* Returns libuv's status. The bell comes zeroed, and may be freed in any case. */
int bell_start(Bell *bell, uv_loop_t *loop, void (*call)(void *context), void *context);
/* It may be taken before the bell has started, but not used. */
Wake bell_waker(Bell *bell);
/* Once the loop is closed, and nobody can ring. */
void bell_free(Bell *bell);

/* Closes the handles that are still open, and then the loop. */
void loop_close(uv_loop_t *loop);
