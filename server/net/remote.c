#include "server/net/remote.h"

#include "protocol/wire/cipher.h"
#include "protocol/wire/refusal.h"
#include "server/report/log.h"

enum {
    /* Control messages may overdraw the budget by this, so that chunks never hold them up. */
    CONTROL_ALLOWANCE = 4096,
    WORTHWHILE_PACKET = 1024,
    /* Each reliable packet is answered by a datagram, so it pays to send fewer. */
    GATHERING_TICKS = TICKS_PER_SECOND / 4,
    OVERLOADED_GATHERING_TICKS = TICKS_PER_SECOND,
};

void remote_take(Remote *remote, const Packet *packet, Bytes contents) {
    Session *session = remote->session;
    if (packet->kind == PACKET_ACKNOWLEDGED) {
        budget_acknowledge(&remote->budget, packet->number, packet->round_trip_ms);
        session->round_trip_ms = packet->round_trip_ms;
        if (remote->held_back) {
            outbox_hurry(&session->outbox);
        }
    } else if (packet->kind == PACKET_DATA) {
        if (!session->player) {
            outbox_hurry(&session->outbox);
        }
        session_receive(session, packet->channel, contents);
    } else if (packet->channel == CHANNEL_MOTION) { /* which may just be late */
        session_charge(session, packet->number);
    } else {
        session_end(session, verdict_refusal("bad_packet", "a packet on channel %d did not decrypt",
                                             packet->channel));
    }
}

/* Returns whether there was anything to send. */
static bool send_packet(Remote *remote, Channel channel, size_t most) {
    Bytes plain = outbox_take(&remote->session->outbox, channel, MIN_OF(most, remote->packet_max));
    if (plain.size) {
        packet_queue_push(remote->to_endpoint, (Packet){remote->id, PACKET_DATA, (uint8_t)channel},
                          plain);
        remote->budget.in_flight +=
            channel == CHANNEL_MOTION ? 0 : cipher_packet_size(channel, plain.size);
    }
    return plain.size > 0;
}

static bool may_wait(const Remote *remote) {
    const Hub *hub = remote->session->hub;
    return outbox_can_wait(&remote->session->outbox) &&
           hub->sim->real_tick - remote->caught_up_tick <
               (hub->overload.is_on ? OVERLOADED_GATHERING_TICKS : GATHERING_TICKS);
}

static void send_waiting(Remote *remote, bool gathers) {
    const Budget *budget = &remote->budget;
    Session *session = remote->session;
    if (!packet_queue_is_full(remote->to_endpoint)) {
        send_packet(remote, CHANNEL_MOTION, MOTION_PLAIN_MAX);
    }
    size_t control = outbox_backlog(&session->outbox, CHANNEL_CONTROL);
    session_fill(session, budget_room(budget) - MIN_OF(control, budget_room(budget)));
    if (gathers && may_wait(remote)) {
        return;
    }
    remote->caught_up_tick = session->hub->sim->real_tick;
    while (budget->in_flight < budget->limit + CONTROL_ALLOWANCE &&
           send_packet(remote, CHANNEL_CONTROL, CONTROL_ALLOWANCE)) {
    }
    /* Several packets to a budget, so that room comes back in steps and the path stays busy. */
    while (budget_room(budget) >= WORTHWHILE_PACKET &&
           send_packet(remote, CHANNEL_WORLD, MIN_OF(budget_room(budget), budget->limit / 4))) {
    }
    remote->held_back = budget_room(budget) < WORTHWHILE_PACKET;
}

bool remote_send(Remote *remote, bool gathers) {
    Session *session = remote->session;
    Refusal refusal = REFUSAL_NONE;
    if (session->outbox.overflowed) {
        refusal = REFUSAL_TOO_SLOW;
        log_refusal(ip_text(session->address).text, refusal_words(refusal).text);
    } else if (session->ended) {
        while (send_packet(remote, CHANNEL_CONTROL, PACKET_PLAIN_MAX)) {
        }
    } else {
        if (session->player || session->console.serial) {
            console_fill(session);
            send_waiting(remote, gathers);
        }
        return true;
    }
    packet_queue_push(remote->to_endpoint, (Packet){remote->id, PACKET_CLOSE, .number = refusal},
                      (Bytes){0});
    return false;
}
