#include "tests/unit/play/path.h"

#include "protocol/enet/tuning.h"

enum { FIRST_RESEND_TICKS = 6, TICKS_IN_A_RUSH_MAX = 10 };

Path path_open(Actor *actor, int one_way_ticks) {
    for (Actor **place = actor->rig->actors; place < actor->rig->actors + ACTORS_MAX; place++) {
        *place = *place == actor ? NULL : *place;
    }
    return (Path){actor, one_way_ticks, .resend_ticks_max = RESEND_WAIT_MAX_MS / HAMLET_STEP_MS};
}

void path_close(Path *path) {
    for (int i = 0; i < 2 * CHANNEL_COUNT; i++) {
        Way *way = i < CHANNEL_COUNT ? &path->up : &path->down;
        ARRAY_EACH (at, &way->channels[i % CHANNEL_COUNT]) {
            buffer_free(&way->channels[i % CHANNEL_COUNT].items[at].bytes);
        }
        ARRAY_FREE(&way->channels[i % CHANNEL_COUNT]);
    }
    ARRAY_FREE(&path->refused);
    actor_leave(path->actor);
}

void path_set_trouble(Path *path, Trouble trouble) {
    path->up.is_cut = trouble == CUT_BOTH || trouble == CUT_UP;
    path->down.is_cut = trouble == CUT_BOTH || trouble == CUT_DOWN;
    path->server_is_stalled = trouble == SERVER_STALLS;
    path->client_is_stalled = trouble == CLIENT_STALLS;
}

static void depart(Path *path, Way *way, Outbox *outbox, Channel channel) {
    Bytes bytes = outbox_take(outbox, channel, SIZE_MAX);
    if (bytes.size) {
        Packet packet = {path->tick + path->one_way_ticks, FIRST_RESEND_TICKS};
        buffer_append(&packet.bytes, bytes.data, bytes.size);
        ARRAY_PUSH(&way->channels[channel], packet);
    }
    ARRAY_EACH (i, &way->channels[channel]) {
        Packet *packet = &way->channels[channel].items[i];
        if (packet->tick != path->tick ||
            !(way->is_cut || random_below(&path->random, 100) < path->loss_percent)) {
            continue;
        }
        if (channel == CHANNEL_MOTION) {
            packet->bytes.size = 0;
        } else {
            packet->tick += packet->resend_ticks;
            packet->resend_ticks = MIN_OF(2 * packet->resend_ticks, path->resend_ticks_max);
        }
    }
}

/* False if nothing is due. The caller frees the bytes. */
static bool arrive(const Path *path, Way *way, Channel channel, Buffer *bytes) {
    Packet *first = way->channels[channel].items;
    if (way->channels[channel].count == 0 || first->tick > path->tick) {
        return false;
    }
    *bytes = first->bytes;
    memmove(first, first + 1, --way->channels[channel].count * sizeof(Packet));
    return true;
}

static void take_verdicts(Path *path) {
    for (HamletEvent event; hamlet_next_event(path->actor->client, &event);) {
        if (event.type == HAMLET_VERDICT) {
            path->answered = event.request;
            path->changes += event.saving;
            if (event.name[0]) {
                path->refusals++;
                ARRAY_PUSH(&path->refused, event.request);
            }
        }
    }
}

void path_tick(Path *path) {
    Session *session = path->actor->session;
    Link *link = &path->actor->client->link;
    Buffer bytes;
    for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        depart(path, &path->up, &link->outbox, channel);
        while (!path->server_is_stalled && arrive(path, &path->up, channel, &bytes)) {
            if (bytes.size) {
                session_receive(session, channel, buffer_bytes(&bytes));
            }
            buffer_free(&bytes);
        }
    }
    if (path->server_is_stalled) {
        path->missed_ticks++;
    } else {
        rig_ticks(path->actor->rig, MIN_OF(1 + path->missed_ticks, TICKS_IN_A_RUSH_MAX));
        path->missed_ticks = 0;
        session_fill(session, WIDE_OPEN);
    }
    path->tick++;
    for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        depart(path, &path->down, &session->outbox, channel);
        while (!path->client_is_stalled && arrive(path, &path->down, channel, &bytes)) {
            Error error;
            ASSERT_OK(inbox_receive(&link->inbox, channel, buffer_bytes(&bytes), &error), &error);
            buffer_free(&bytes);
        }
    }
    take_verdicts(path);
    path->held_ticks += path->actor->client->prediction.held;
}
