/* steady_player PORT NAME BUTTONS: a player on loopback who steps every 50 ms as hamlet-play does,
 * and twice a second lays or takes up a slab beside the way. Each verdict is a line of JSON, with
 * times of the monotonic clock. It leaves when its standard input ends. */
#include <inttypes.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "client/lib/hamlet.h"

enum { STEPS_PER_EDIT = 10, CATCH_UP_MS = 1000, EDITS_KEPT = 256, LAWN_Y = 3 };

static int64_t sent_ms[EDITS_KEPT]; /* by request */

static int64_t now_ms(void) {
    struct timespec now = {0};
    (void)clock_gettime(CLOCK_MONOTONIC, &now); /* which every Linux has */
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static void edit(HamletClient *client) {
    HamletAim aim = {.yaw = 90, .pitch = -45};
    if (hamlet_aim_along(client, &aim)) {
        int32_t is_bare = aim.y == LAWN_Y;
        aim.y += is_bare;
        int64_t request =
            is_bare ? hamlet_place(client, &aim, hamlet_block_named(client, "planks_slab"))
                    : hamlet_dig(client, &aim);
        sent_ms[request % EDITS_KEPT] = now_ms();
    }
}

static void report(const HamletClient *client, const HamletEvent *verdict) {
    HamletStatus status;
    hamlet_status(client, &status);
    printf("{\"sent\": %" PRId64 ", \"answered\": %" PRId64
           ", \"error\": \"%s\", \"round_trip\": %d}\n",
           sent_ms[verdict->request % EDITS_KEPT], now_ms(), verdict->name, status.round_trip_ms);
    (void)fflush(stdout); /* the test notices what is missing */
}

int main(int argc, char **argv) {
    if (argc != 4) {
        return 2;
    }
    uint8_t key[HAMLET_KEY_SIZE] = {0};
    (void)snprintf((char *)key, sizeof key, "key of %s", argv[2]);
    HamletClient *client =
        hamlet_connect("127.0.0.1", (int32_t)strtol(argv[1], NULL, 10), argv[2], key, NULL);
    int32_t buttons = (int32_t)strtol(argv[3], NULL, 10), state = HAMLET_CONNECTING;
    int64_t sync = 0, stepped_ms = 0, steps = 0;
    while (state != HAMLET_CLOSED && poll(&(struct pollfd){0, POLLIN}, 1, 0) == 0) {
        state = hamlet_poll(client, 10);
        if (state == HAMLET_PLAYING && !sync) {
            hamlet_set_view(client, 2, 0);
            sync = hamlet_sync(client);
        }
        for (HamletEvent event; hamlet_next_event(client, &event);) {
            stepped_ms = event.type == HAMLET_SYNCED ? now_ms() : stepped_ms;
            if (event.type == HAMLET_VERDICT && sync && event.request > sync) {
                report(client, &event);
            }
        }
        stepped_ms = stepped_ms && now_ms() - stepped_ms > CATCH_UP_MS ? now_ms() : stepped_ms;
        for (; stepped_ms && now_ms() - stepped_ms >= HAMLET_STEP_MS;
             stepped_ms += HAMLET_STEP_MS) {
            hamlet_step(client, buttons, 0, 0);
            if (++steps % STEPS_PER_EDIT == 0) {
                edit(client);
            }
        }
    }
    (void)fprintf(stderr, "%s\n", hamlet_error_text(client));
    hamlet_close(client);
    return state == HAMLET_CLOSED;
}
