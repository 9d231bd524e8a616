#include "server/net/loop.h"

#include <errno.h>
#include <sys/eventfd.h>
#include <unistd.h>

static void on_rung(uv_poll_t *readable, int status, int events) {
    (void)status;
    (void)events;
    Bell *bell = (Bell *)readable;
    (void)eventfd_read(bell->eventfd, &(eventfd_t){0}); /* fails only if it has not rung */
    bell->has_rung = false;
    if (bell->call) {
        bell->call(bell->context);
    }
}

int bell_start(Bell *bell, uv_loop_t *loop, void (*call)(void *context), void *context) {
    bell->call = call;
    bell->context = context;
    bell->eventfd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    bell->is_open = bell->eventfd >= 0;
    int result = bell->is_open ? uv_poll_init(loop, &bell->readable, bell->eventfd)
                               : uv_translate_sys_error(errno);
    return result ? result : uv_poll_start(&bell->readable, UV_READABLE, on_rung);
}

static void ring(void *context) {
    Bell *bell = context;
    if (!atomic_exchange(&bell->has_rung, true)) {
        (void)eventfd_write(bell->eventfd, 1); /* fails only after 2^64 rings that nobody heard */
    }
}

Wake bell_waker(Bell *bell) {
    return (Wake){ring, bell};
}

void bell_free(Bell *bell) {
    if (bell->is_open) {
        (void)close(bell->eventfd); /* it holds nothing */
    }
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
