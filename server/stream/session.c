#include "server/stream/session.h"

#include "server/access/tickets.h"
#include "server/access/visits.h"
#include "server/game/players/movement.h"
#include "server/game/players/regions.h"
#include "server/report/log.h"
#include "server/sim/commits.h"
#include "server/sim/daytime.h"
#include "server/stream/screens.h"

void session_send_state(Session *session, Channel channel) {
    Player *player = session->player;
    Message message = {MESSAGE_STATE, .input = player->last_input,
                       .state = {++session->state_serial, .held = movement_is_held(player)}};
    state_from_motion(&message.state, &player->entity.motion);
    outbox_send_on(&session->outbox, channel, &message);
}

/* Encodes it into the session's `presence`, and sends that to all other players. */
static void tell_presence(Session *session, MessageType type, const Account *who) {
    Message message = {type, .player = {who->id}};
    memcpy(message.player.name, who->name, sizeof who->name);
    session->presence.size = 0;
    message_encode(&message, &session->presence);
    const PlayerList *online = players_online(session->hub->sim);
    ARRAY_EACH (i, online) {
        if (online->items[i] != session->player) {
            outbox_send_encoded(&online->items[i]->session->outbox, type,
                                buffer_bytes(&session->presence), true);
        }
    }
}

void session_announce(Session *session) {
    tell_presence(session, MESSAGE_JOINED, session->player->account);
    const PlayerList *online = players_online(session->hub->sim);
    ARRAY_EACH (i, online) {
        if (online->items[i] != session->player) {
            outbox_send_encoded(&session->outbox, MESSAGE_JOINED,
                                buffer_bytes(&online->items[i]->session->presence), false);
        }
    }
}

void session_send_time(Session *session) {
    outbox_send(&session->outbox,
                &(Message){MESSAGE_TIME, .time_of_day = daytime_now(session->hub->sim)});
}

void session_send_border(Session *session) {
    outbox_send(&session->outbox, &(Message){MESSAGE_BORDER, .border = session->hub->told_border});
}

static void send_verdict(Session *session, MessageType type, int64_t request,
                         const Verdict *verdict) {
    Message message = {type, request,
                       .verdict = {.saving = verdict->saving,
                                   .x = verdict->place.x,
                                   .y = verdict->place.y,
                                   .z = verdict->place.z,
                                   .block = verdict->block}};
    text_print(message.verdict.error, sizeof message.verdict.error, "%s", verdict->error);
    text_print(message.verdict.text, sizeof message.verdict.text, "%s", verdict->text);
    text_print(message.verdict.detail, sizeof message.verdict.detail, "%s", verdict->detail);
    outbox_send(&session->outbox, &message);
}

void session_answer(Session *session, int64_t request, Verdict verdict) {
    session->player->last_answered = request;
    send_verdict(session, MESSAGE_VERDICT, request, &verdict);
    if (verdict.saving) {
        commit_soon(session->hub->sim);
        uint64_t ticket = commit_ticket(session->hub->sim), oldest = session->unconfirmed[0].ticket;
        /* Overwriting the second only delays a confirmation. */
        session->unconfirmed[oldest && oldest != ticket] = (Unconfirmed){ticket, request};
        list_append(&session->hub->awaiting_save, &session->awaiting_save);
    }
}

void session_confirm_saved(Session *session) {
    Unconfirmed *waiting = session->unconfirmed;
    while (waiting[0].ticket && commit_is_done(session->hub->sim, waiting[0].ticket)) {
        outbox_send(&session->outbox, &(Message){MESSAGE_SAVED, waiting[0].request});
        outbox_hurry(&session->outbox);
        waiting[0] = waiting[1];
        waiting[1] = (Unconfirmed){0};
    }
    if (!waiting[0].ticket) {
        list_remove(&session->awaiting_save);
    }
}

bool session_transfer(Session *session, const char *world, Error *error) {
    if (!outbox_accepts(&session->outbox, MESSAGE_TRANSFER)) {
        return FAIL(error, "their client cannot follow a transfer");
    }
    Buffer ticket = {0};
    const NetworkWorld *to =
        ticket_issue(session->hub->sim, session->player->account, world, &ticket, error);
    bool is_sent = to && (outbox_has_room_to_spare(&session->outbox) ||
                          FAIL(error, "their connection is too far behind"));
    if (is_sent) {
        Message message = {MESSAGE_TRANSFER,
                           .transfer = {to->port, {to->key, KEY_SIZE}, buffer_bytes(&ticket)}};
        memcpy(message.transfer.world, to->name, sizeof to->name);
        memcpy(message.transfer.host, to->host, sizeof to->host);
        memcpy(message.transfer.page, to->page.text, sizeof to->page.text);
        outbox_send(&session->outbox, &message);
    }
    buffer_free(&ticket);
    return is_sent;
}

static void leave(Session *session, const char *reason) {
    if (!session->player) {
        return;
    }
    Sim *sim = session->hub->sim;
    const Account *account = session->player->account;
    log_line(LOG_INFO, "%s left%s%s", account->name, *reason ? ": " : "", reason);
    visits_note(sim, account, session->address, false);
    crossings_end(sim, session->player);
    events_report(sim, (Event){EVENT_LEAVE, account->id}, NULL);
    view_free(&session->view);
    horizon_free(&session->horizon, sim);
    screens_leave(session);
    for (; session->request_count; session->request_count--) {
        free(LIST_OWNER(list_take_first(&session->requests), Request, link));
    }
    list_remove(&session->heard);
    list_remove(&session->awaiting_save);
    player_leave(sim, session->player);
    session->player = NULL;
    tell_presence(session, MESSAGE_LEFT, account);
}

void session_end(Session *session, Verdict reason) {
    if (session->ended) {
        return;
    }
    list_remove(&session->console.link);
    if (!session->player && (!session->console.serial || strcmp(reason.error, "stopping") != 0)) {
        log_refusal(ip_text(session->address).text, reason.text);
    }
    leave(session, reason.text);
    session->ended = true;
    send_verdict(session, MESSAGE_KICKED, 0, &reason);
}

void session_destroy(Session *session) {
    leave(session, "");
    list_remove(&session->console.link);
    buffer_free(&session->console.text);
    buffer_free(&session->presence);
    downloads_free(&session->downloads);
    creature_view_free(&session->creatures);
    offered_free(&session->offered);
    inbox_free(&session->inbox);
    outbox_free(&session->outbox);
    free(session);
}

static void send_land(Session *session, size_t room) {
    const Player *player = session->player;
    Overload *overload = &session->hub->overload;
    size_t far_most = overload_allow_land(overload, &session->land_credit,
                                          session->hub->sim->real_tick + player->entity.id);
    view_move(&session->view, player->entity.chunk, player->recent, session->radii);
    overload_charge_land(overload, &session->land_credit,
                         view_send(&session->view, room, far_most));
}

void session_fill(Session *session, size_t room) {
    Player *player = session->player;
    if (!player) {
        return;
    }
    screens_send(session, room);
    send_land(session, room);
    if (session->view.catch_up == CATCH_UP_DONE &&
        (!player->held || world_area_failure(session->hub->sim->world, player->entity.chunk))) {
        session->view.catch_up = CATCH_UP_NONE;
        session_send_state(session, CHANNEL_WORLD);
        outbox_send(&session->outbox, &(Message){MESSAGE_SYNCED, session->sync_request,
                                                 .unreadable = session->view.unreadable});
    }
    downloads_send(session, room);
    if (!session->view.fresh.count && !session->hub->overload.is_on) {
        BlockPos feet = cell_containing(player->entity.motion.feet);
        horizon_send(&session->horizon, session->hub->sim, (Column){feet.x, feet.z},
                     &session->outbox, room, &session->hub->far_bytes);
    }
}
