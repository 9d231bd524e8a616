/* What the threads that work for the loop thread have in common. */
#pragma once

/* Call first in such a thread. It then takes no core from a running thread when it wakes, and gets
 * the smaller share of one, so that the tick goes first where cores are short. */
void background_enter(void);

/* Tells the loop thread that a result is waiting. `call` runs on the background thread, and may be
 * NULL. */
typedef struct {
    void (*call)(void *context);
    void *context;
} Wake;

static inline void wake_up(Wake wake) {
    if (wake.call) {
        wake.call(wake.context);
    }
}
