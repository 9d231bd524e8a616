#include "server/stream/session.h"

#include "server/game/admission.h"
#include "server/game/joining.h"
#include "server/game/movement.h"
#include "server/game/tickets.h"
#include "server/report/log.h"
#include "server/stream/requests.h"
#include "storage/db/seal.h"

enum { PACKET_COST = 64 }; /* so that empty packets are not free */

/* An honest client sends up to 20 inputs and 80 requests a second, in under 20 KiB. */
static const Rate message_rate = {1000, 200, TICKS_PER_SECOND};
static const Rate byte_rate = {512 << 10, 64 << 10, TICKS_PER_SECOND};

static void leave(Session *session, const char *reason) {
    if (!session->player) {
        return;
    }
    log_line(LOG_INFO, "%s left%s%s", session->player->account->row.name, *reason ? ": " : "",
             reason);
    events_report(&session->hub->game->events,
                  (Event){EVENT_LEAVE, session->player->account->row.id}, NULL);
    view_free(&session->view);
    requests_clear(session);
    list_remove(&session->heard);
    game_leave(session->hub->game, session->player);
    session->player = NULL;
}

void session_end(Session *session, VerdictMessage reason) {
    if (session->ended) {
        return;
    }
    if (!session->player) {
        log_refusal(session->address, reason.text);
    }
    leave(session, reason.text);
    session->ended = true;
    outbox_send(&session->outbox, &(Message){MESSAGE_KICKED, .verdict = reason});
}

/* Empty if the client has offered them. */
static Bytes unless_offered(const Session *session, const Buffer *bytes, uint64_t hash,
                            int64_t *offer) {
    *offer = offered_find(&session->offered, hash);
    return *offer ? (Bytes){0} : buffer_bytes(bytes);
}

static void welcome(Session *session, const Account *account) {
    const Hub *hub = session->hub;
    Message message = {MESSAGE_WELCOME,
                       .welcome = {account->row.id, hub->game->settings->max_view,
                                   hub->block_table.raw_size, hub->item_table.raw_size}};
    WelcomeMessage *parts = &message.welcome;
    parts->blocks = unless_offered(session, &hub->block_table.frame, hub->block_table.hash,
                                   &parts->blocks_offer);
    parts->items =
        unless_offered(session, &hub->item_table.frame, hub->item_table.hash, &parts->items_offer);
    parts->atlas = unless_offered(session, &hub->game->content->atlas_png, hub->atlas_hash,
                                  &parts->atlas_offer);
    memcpy(message.welcome.name, account->row.name, sizeof account->row.name);
    outbox_send(&session->outbox, &message);
}

/* The key's own earlier connection is about to be replaced, and does not count. */
static int others_at_address(const Session *session) {
    const Game *game = session->hub->game;
    int count = 0;
    ARRAY_EACH (i, &game->players) {
        const Session *other = game->players.items[i]->session;
        count += strcmp(other->address, session->address) == 0 &&
                 memcmp(other->key, session->key, PLAYER_KEY_SIZE) != 0;
    }
    return count;
}

static VerdictMessage check_ticket(const Session *session, const Message *hello) {
    Game *game = session->hub->game;
    return hello->type == MESSAGE_ARRIVE
               ? ticket_redeem(game, hello->hello.ticket, hello->hello.name, session->key)
           : game->settings->tickets_only
               ? verdict_refusal("ticket_needed",
                                 "this world admits only those whom another has sent")
               : verdict_ok();
}

static void greet(Session *session, const Message *hello) {
    Game *game = session->hub->game;
    const Account *own = roster_by_key(&game->roster, session->key);
    if (!account_is_staff(own) && others_at_address(session) >= game->settings->max_per_address) {
        session_end(session, verdict_refusal("too_many_connections",
                                             "this server takes %d players from one address",
                                             game->settings->max_per_address));
        return;
    }
    uint64_t address = checksum_of(bytes_of_text(session->address), 0);
    if (!own && !allowances_spend(&session->hub->new_names, address, game->tick)) {
        session_end(
            session,
            verdict_refusal("too_fast",
                            "too many new players come from this address; try again in a minute"));
        return;
    }
    VerdictMessage verdict = check_ticket(session, hello);
    Applicant applicant = {hello->hello.name, session->address, hello->hello.claim, session->key};
    Account *account = verdict.error[0] ? NULL : game_admit(game, &applicant, &verdict);
    if (!account) {
        session_end(session, verdict);
        return;
    }
    if (account->player) {
        session_end(account->player->session,
                    verdict_refusal("replaced", "the same key has joined again"));
    }
    welcome(session, account);
    session->inbox.phase = SERVER_PLAYING;
    session->player = game_join(game, account, &session->outbox);
    session->player->session = session;
    log_line(LOG_INFO, "%s joined from %s", account->row.name, session->address);
    if (events_permit(&game->events, &(Event){EVENT_JOIN, account->row.id})) {
        requests_answer(session, hello->request, verdict);
    } else {
        session_end(session, verdict_cancelled(game->events.refusal));
    }
}

static void spend(Session *session, uint64_t messages, uint64_t bytes) {
    uint64_t now = session->hub->game->tick;
    if (!allowance_spend(&session->messages, message_rate, now, messages) ||
        !allowance_spend(&session->bytes, byte_rate, now, bytes)) {
        session_end(session,
                    verdict_refusal("too_fast", "a client may send %d messages and %d KiB a second",
                                    (int)message_rate.count, (int)(byte_rate.count >> 10)));
    }
}

void session_charge(Session *session, size_t size) {
    spend(session, 1, size);
}

static bool receive(void *context, const Message *message, Error *error) {
    Session *session = context;
    spend(session, 1, 0);
    if (session->ended) {
        return true;
    }
    if (session->player) {
        list_append(&session->hub->heard, &session->heard);
    }
    if (message->type == MESSAGE_INPUTS) {
        return movement_queue_inputs(session->player, &message->inputs) ||
               FAIL(error, "inputs: each is %d bytes, with a pitch from -%d to %d", INPUT_BYTES,
                    QUARTER_TURN, QUARTER_TURN);
    }
    if (message->type == MESSAGE_OFFER) {
        return offered_take(&session->offered, &message->offer, &session->outbox, error);
    }
    if (message->request <= session->last_request) {
        return FAIL(error, "%s: request ids must rise, from 1", message_spec(message->type)->name);
    }
    session->last_request = message->request;
    if (!session->player) {
        greet(session, message);
    } else if (!requests_add(session, message)) {
        session_end(session, verdict_refusal("too_fast", "more than %d requests were waiting",
                                             REQUESTS_WAITING_MAX));
    }
    return true;
}

Session *session_create(Hub *hub, const uint8_t key[PLAYER_KEY_SIZE], const char *address) {
    Session *session = NEW(Session);
    session->hub = hub;
    memcpy(session->key, key, PLAYER_KEY_SIZE);
    text_print(session->address, sizeof session->address, "%s", address);
    session->inbox = (Inbox){SERVER_GREETING, CLIENT_MESSAGE_MAX, receive, session};
    session->view = (View){&hub->watchers, &session->outbox, &session->offered};
    return session;
}

void session_destroy(Session *session) {
    leave(session, "");
    offered_free(&session->offered);
    inbox_free(&session->inbox);
    outbox_free(&session->outbox);
    free(session);
}

void session_receive(Session *session, Channel channel, Bytes plain) {
    Error error;
    spend(session, 0, plain.size + PACKET_COST);
    if (!session->ended && !inbox_receive(&session->inbox, channel, plain, &error)) {
        session_end(session, verdict_refusal("bad_message", "%s", error.message));
    }
}

void session_fill(Session *session, size_t room) {
    Player *player = session->player;
    if (!player) {
        return;
    }
    view_move(&session->view, player->anchor, player->recent, session->radii);
    view_send(&session->view, room);
    if (session->view.catch_up == CATCH_UP_DONE &&
        (!player->held || world_area_failure(session->hub->game->world, player->anchor))) {
        session->view.catch_up = CATCH_UP_NONE;
        movement_send_state(player, CHANNEL_WORLD);
        outbox_send(&session->outbox, &(Message){MESSAGE_SYNCED, session->sync_request,
                                                 .unreadable = session->view.unreadable});
    }
}
