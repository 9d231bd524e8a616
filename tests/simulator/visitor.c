/* A real client joined to a real session by two routes, and what it has been promised. */
#include <inttypes.h>

#include "storage/db/seal.h"
#include "tests/simulator/simulation.h"

static uint32_t simulated_ms(void *context) {
    const Simulation *run = context;
    return (uint32_t)(run->now * HAMLET_STEP_MS / PASSES_PER_TICK);
}

void visitor_connect(Simulation *run, Visitor *visitor) {
    static const int delays[] = {0, 0, 1, 2, 6}, losses[] = {0, 0, 5, 20};
    static const size_t rooms[] = {256, 65536};
    uint8_t key[PLAYER_KEY_SIZE] = {0};
    text_print((char *)key, sizeof key, "%s", visitor->name);
    visitor->session = session_create(&run->frame.hub, key, IP_LOOPBACK);
    visitor->client =
        client_create((Platform){.now_ms = simulated_ms, .context = run}, visitor->name);
    visitor->up.delay_max = visitor->down.delay_max = ANY_OF(&run->random, delays);
    visitor->up.loss_percent = visitor->down.loss_percent = ANY_OF(&run->random, losses);
    visitor->room = ANY_OF(&run->random, rooms);
    visitor_expect(visitor, HAMLET_JOIN_REQUEST, ACT_JOIN);
}

void visitor_expect(Visitor *visitor, int64_t request, Act deed) {
    trace("%s sends request %" PRId64 ", a deed of kind %d", visitor->name, request, deed);
    ARRAY_PUSH(&visitor->pending, (Pending){request, deed, .state = -1});
}

void visitor_note_judged(Visitor *visitor, int64_t state) {
    const Player *player = visitor->client ? visitor->session->player : NULL;
    for (size_t i = 0; player && i < visitor->pending.count; i++) {
        Pending *pending = &visitor->pending.items[i];
        if (pending->state < 0 && pending->request <= player->last_answered) {
            pending->state = state;
        }
    }
}

/* `saved` may overtake a verdict, so a request is done with only once it has both. */
static void take_verdict(Simulation *run, Visitor *visitor, const HamletEvent *verdict) {
    trace("%s hears of request %" PRId64 ": %s %s", visitor->name, verdict->request, verdict->name,
          verdict->text);
    run->tally->refused_for_disk += strcmp(verdict->name, "cannot_save") == 0;
    run->tally->refused_by_plugin += strstr(verdict->text, "does not allow") != NULL;
    run->tally->overtaken_by_plugin += strstr(verdict->text, "has changed that block") != NULL;
    if (strstr(verdict->text, "a plugin of this server") &&
        (strstr(verdict->text, "failed") || strstr(verdict->text, "busy"))) {
        fail("%s hears: %s", visitor->name, verdict->text);
    }
    ARRAY_EACH (i, &visitor->pending) {
        Pending *pending = &visitor->pending.items[i];
        if (pending->request == verdict->request) {
            pending->is_accepted = true;
            pending->deed = strcmp(verdict->text, "formed") == 0 ? ACT_FORM : pending->deed;
            if (!verdict->name[0] && !verdict->saving && pending->deed != ACT_JOIN) {
                fail("request %" PRId64 " of %s changed the world, and will not be confirmed",
                     verdict->request, visitor->name);
            }
            if (!verdict->saving) {
                ARRAY_SWAP_REMOVE(&visitor->pending, i);
            }
            return;
        }
    }
}

static void take_confirmations(Simulation *run, Visitor *visitor) {
    for (size_t i = visitor->pending.count; i-- > 0;) {
        Pending pending = visitor->pending.items[i];
        if (pending.is_accepted && pending.request <= visitor->saved) {
            oracle_confirm(run, pending.state, visitor->name, pending.request);
            run->tally->confirmed[pending.deed]++;
            ARRAY_SWAP_REMOVE(&visitor->pending, i);
        }
    }
}

static bool hear(Simulation *run, Visitor *visitor, int64_t until) {
    bool any = false;
    for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        for (Bytes bytes; (bytes = route_receive(&visitor->down, channel, until)).size;) {
            Error error;
            if (!inbox_receive(&visitor->client->link.inbox, channel, bytes, &error)) {
                fail("%s lost the connection: %s %s", visitor->name, error.message,
                     hamlet_error_text(visitor->client));
            }
            run->tally->fingerprint = checksum_of(bytes, run->tally->fingerprint);
            any = true;
        }
    }
    for (HamletEvent event; hamlet_next_event(visitor->client, &event);) {
        if (event.type == HAMLET_VERDICT) {
            take_verdict(run, visitor, &event);
        } else if (event.type == HAMLET_SAVED) {
            visitor->saved = event.request;
        }
    }
    take_confirmations(run, visitor);
    visitor->has_view = visitor->has_view || hamlet_set_view(visitor->client, 1, 0);
    return any;
}

bool visitor_carry_up(Simulation *run, Visitor *visitor, int64_t until) {
    run->tally->packets_lost +=
        route_send(&visitor->up, &visitor->client->link.outbox, run->now, &run->random);
    bool any = false, had_joined = visitor->session->player;
    for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        for (Bytes bytes; (bytes = route_receive(&visitor->up, channel, until)).size; any = true) {
            session_receive(visitor->session, channel, bytes);
        }
    }
    if (!had_joined && visitor->session->player) {
        visitor_note_judged(visitor, oracle_note(run));
    }
    return any;
}

bool visitor_carry_down(Simulation *run, Visitor *visitor, int64_t until) {
    session_fill(visitor->session, visitor->room);
    run->tally->packets_lost +=
        route_send(&visitor->down, &visitor->session->outbox, run->now, &run->random);
    return hear(run, visitor, until);
}

void visitor_disconnect(Simulation *run, Visitor *visitor) {
    hear(run, visitor, INT64_MAX);
    session_destroy(visitor->session);
    hamlet_close(visitor->client);
    route_free(&visitor->up);
    route_free(&visitor->down);
    ARRAY_FREE(&visitor->pending);
    *visitor = (Visitor){visitor->name};
}
