/* How a background thread tells the loop thread that a result is waiting. */
#pragma once

/* `call` runs on the background thread, and may be NULL. */
typedef struct {
    void (*call)(void *context);
    void *context;
} Wake;

static inline void wake_up(Wake wake) {
    if (wake.call) {
        wake.call(wake.context);
    }
}
