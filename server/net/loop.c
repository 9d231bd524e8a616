#include "server/net/loop.h"

static void wake(void *handle) {
    (void)uv_async_send(handle); /* which cannot fail */
}

Wake loop_waker(uv_async_t *handle) {
    return (Wake){wake, handle};
}

static void close_handle(uv_handle_t *handle, void *unused) {
    (void)unused;
    if (!uv_is_closing(handle)) {
        uv_close(handle, NULL);
    }
}

void loop_close(uv_loop_t *loop) {
    uv_walk(loop, close_handle, NULL);
    (void)uv_run(loop, UV_RUN_DEFAULT); /* says only whether handles remain */
    (void)uv_loop_close(loop);          /* fails only while they do */
}
