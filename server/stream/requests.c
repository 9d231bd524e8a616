#include "server/stream/requests.h"

#include "server/game/actions.h"
#include "server/game/admission.h"
#include "server/game/chat.h"
#include "server/game/crafting.h"
#include "server/game/guide.h"
#include "server/game/history.h"
#include "server/game/inventory.h"
#include "server/game/movement.h"
#include "server/game/saving.h"
#include "server/game/windows.h"

/* How long the first in line waits before it is judged as things stand. */
enum { INPUT_WAIT_TICKS = 2 * TICKS_PER_SECOND, LAND_WAIT_TICKS = 10 * TICKS_PER_SECOND };

typedef struct {
    ListLink link;
    Message message; /* no request has borrowed bytes */
} Request;

bool requests_add(Session *session, const Message *request) {
    if (session->request_count == REQUESTS_WAITING_MAX) {
        return false;
    }
    Request *waiting = NEW(Request);
    waiting->message = *request;
    list_append(&session->requests, &waiting->link);
    session->request_count++;
    return true;
}

/* Returns its id. */
static int64_t take_first(Session *session) {
    Request *first = LIST_OWNER(list_take_first(&session->requests), Request, link);
    int64_t id = first->message.request;
    free(first);
    session->request_count--;
    session->waited_ticks = 0;
    return id;
}

void requests_clear(Session *session) {
    while (session->request_count) {
        take_first(session);
    }
}

void requests_answer(Session *session, int64_t request, VerdictMessage verdict) {
    session->player->last_answered = request;
    outbox_send(&session->outbox, &(Message){MESSAGE_VERDICT, request, .verdict = verdict});
    if (verdict.saving) {
        saving_confirm_later(session->hub->game, session->player, request);
    }
}

static VerdictMessage set_view(Game *game, Player *player, const Message *request) {
    Session *session = player->session;
    int most = game->settings->max_view;
    if (MAX_OF(request->view.block_radius, request->view.mesh_radius) > most) {
        return verdict_refusal("view_too_wide", "this server's widest view is %d chunks", most);
    }
    session->radii[FORM_BLOCKS] = (int)request->view.block_radius;
    session->radii[FORM_MESH] = (int)request->view.mesh_radius;
    movement_forget_recent(game, player);
    return verdict_ok();
}

static VerdictMessage begin_sync(Game *game, Player *player, const Message *request) {
    Session *session = player->session;
    if (MAX_OF(session->radii[FORM_BLOCKS], session->radii[FORM_MESH]) == VIEW_MAX) {
        movement_forget_recent(game, player); /* which keeps a row out of the widest view */
    }
    session->sync_request = request->request;
    session->view.catch_up = CATCH_UP_ASKED;
    return verdict_ok();
}

static VerdictMessage say(Game *game, Player *player, const Message *request) {
    return chat_say(game, player, request->chat.text);
}

/* A request without a function is an action. */
static const struct {
    VerdictMessage (*answer)(Game *game, Player *player, const Message *request);
    bool changes_nothing;
    Rate rate; /* none if it is zero */
} handlers[MESSAGE_TYPE_LIMIT] = {
    [MESSAGE_VIEW] = {set_view, true, {30, 2, TICKS_PER_SECOND}},
    [MESSAGE_SYNC] = {begin_sync, true},
    [MESSAGE_SAY] = {say, true, {20, 2, TICKS_PER_SECOND}},
    [MESSAGE_ASK] = {guide_answer,
                     true,
                     {2 * RECIPES_MAX, 10, TICKS_PER_SECOND}}, /* the whole guide */
    [MESSAGE_CLOSE] = {window_close, true},
    [MESSAGE_SELECT] = {inventory_select, true},
    [MESSAGE_MOVE] = {window_move},
    [MESSAGE_DROP] = {inventory_drop},
    [MESSAGE_CRAFT] = {craft},
};

static bool is_command(const Game *game, const Message *request) {
    return request->type == MESSAGE_SAY && request->chat.text[0] == '/' && game->run_command;
}

/* False if it has to wait. */
static bool try_request(Session *session, const Message *request, VerdictMessage *verdict) {
    Game *game = session->hub->game;
    Player *player = session->player;
    /* Inputs travel on another channel, so a request may overtake the one that it names. */
    int patience = INPUT_WAIT_TICKS + (request->input <= player->last_queued ? INPUT_QUEUE_MAX : 0);
    if (movement_awaits_input(player, request->input) && session->waited_ticks < patience) {
        return false;
    }
    if (game->saving.failing && !handlers[request->type].changes_nothing) {
        *verdict = verdict_refusal("cannot_save", "the server cannot save just now");
        return true;
    }
    if (!handlers[request->type].changes_nothing &&
        account_role(game, player->account) == ROLE_GUEST) {
        *verdict = verdict_refusal("not_allowed", "guests can only look round and chat");
        return true;
    }
    Rate rate = handlers[request->type].rate;
    if (rate.count && !session->waited_ticks &&
        !allowance_spend(&session->by_type[request->type], rate, game->tick, 1)) {
        *verdict =
            verdict_refusal("too_fast", "%s is limited to %d at once, and then %d a second",
                            message_spec(request->type)->name, (int)rate.burst, (int)rate.count);
        return true;
    }
    if (is_command(game, request)) {
        return game->run_command(game->command_context, player, request->chat.text, verdict);
    }
    if (handlers[request->type].answer) {
        *verdict = handlers[request->type].answer(game, player, request);
        return true;
    }
    return !(session->waited_ticks < LAND_WAIT_TICKS &&
             action_waits_for_land(game, player, request)) &&
           action_perform(game, player, request, verdict);
}

static void run(Session *session, bool in_tick) {
    Game *game = session->hub->game;
    for (; session->requests_left && session->request_count; session->requests_left--) {
        const Message *request = &LIST_OWNER(session->requests.first, Request, link)->message;
        if (!in_tick && (request->type == MESSAGE_SYNC || is_command(game, request))) {
            return;
        }
        VerdictMessage verdict;
        history_begin(game, session->player->account->row.id);
        bool answered = try_request(session, request, &verdict);
        history_end(game);
        if (!answered) {
            session->waited_ticks += in_tick;
            return;
        }
        requests_answer(session, take_first(session), verdict);
        /* A person who is refused slows down; what does not is dropped. */
        if (strcmp(verdict.error, "too_fast") == 0 &&
            !allowance_spend(&session->refusals, (Rate){10, 1, TICKS_PER_SECOND}, game->tick, 1)) {
            session_end(session, verdict);
        }
    }
}

void requests_run(Session *session) {
    run(session, false);
}

void requests_tick(Session *session) {
    session->requests_left = REQUESTS_PER_TICK;
    run(session, true);
}
