/* What both of the server's libuv loops need. */
#pragma once

#include <uv.h>

#include "base/os/threads.h"

/* By which any thread wakes the loop that has `handle`. */
Wake loop_waker(uv_async_t *handle);
/* Closes the handles that are still open, and then the loop. */
void loop_close(uv_loop_t *loop);
