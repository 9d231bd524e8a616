#include "tests/unit/client/host.h"

#include "server/stream/effects.h"
#include "tests/unit/play/rig.h"

static Rig *rig;

void host_start_with(const char *mode, const char *file, const char *text) {
    char flags[100];
    text_print(flags, sizeof flags, FLAT "--mode %s", mode);
    rig = rig_start(flags, file, text, NULL);
}

void host_start(const char *mode) {
    host_start_with(mode, NULL, NULL);
}

void host_start_with_plugin(const char *text) {
    rig = rig_start(FLAT "--mode survival", "blocks/own.yaml",
                    "button: {tiles: stone, tags: [usable]}", "items/own.yaml",
                    "wand: {tile: stick, food: 1, tags: [usable]}", NULL);
    rig_run_plugin(rig, text);
}

void host_finish(void) {
    rig_finish(rig);
    rig = NULL;
}

static bool receive_from_old_server(void *client, const Message *message, Error *error) {
    Message changed = *message;
    if (changed.type == MESSAGE_WELCOME) {
        changed.welcome.features = FEATURES_ASSUMED;
    }
    return client_receive(client, &changed, error);
}

HamletClient *host_connect(const char *name, bool is_old) {
    Actor *actor = rig_connect(rig, name, name);
    actor->keeps_events = true;
    actor_keep_rig_time(actor);
    if (is_old) {
        actor->client->link.inbox.receive = receive_from_old_server;
    }
    return actor->client;
}

void host_disconnect(HamletClient *client) {
    for (int i = 0; i < ACTORS_MAX; i++) {
        if (rig->actors[i] && rig->actors[i]->client == client) {
            actor_leave(rig->actors[i]);
        }
    }
}

void host_tick(void) {
    rig_settle(rig);
    rig_ticks(rig, 1);
}

const char *host_do(const char *format, ...) {
    char line[256];
    va_list values;
    va_start(values, format);
    assert_in_range(vsnprintf(line, sizeof line, format, values), 0, sizeof line - 1);
    va_end(values);
    const char *reply = rig_ask(rig, "%s", line);
    assert_contains(reply, "\"ok\":true");
    return reply;
}

const char *host_block(int x, int y, int z) {
    return rig_block(rig, AT(x, y, z));
}

void host_burst(int count, int ms) {
    const int64_t block = UNIT;
    effects_burst(rig->sim, NULL,
                  &(ParticlesMessage){{0, 5 * block},
                                      count,
                                      -1,
                                      .velocity = {2 * block},
                                      .gravity = 4 * block,
                                      .ms = ms,
                                      .size = block});
}
