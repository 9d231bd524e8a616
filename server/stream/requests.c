#include "server/stream/requests.h"

#include "server/game/actions.h"
#include "server/game/chat.h"
#include "server/game/saving.h"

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

static Message take_first(Session *session) {
    Request *first = LIST_OWNER(list_take_first(&session->requests), Request, link);
    Message message = first->message;
    free(first);
    session->request_count--;
    session->waited_ticks = 0;
    return message;
}

void requests_clear(Session *session) {
    while (session->request_count) {
        take_first(session);
    }
}

void requests_answer(Session *session, int64_t request, VerdictMessage verdict) {
    outbox_send(&session->outbox, &(Message){MESSAGE_VERDICT, request, .verdict = verdict});
    if (verdict.saving) {
        saving_confirm_later(session->hub->game, session->player, request);
    }
}

static VerdictMessage set_view(Session *session, const Message *request) {
    int most = session->hub->game->settings->max_view;
    if (MAX_OF(request->view.block_radius, request->view.mesh_radius) > most) {
        return verdict_refusal("view_too_wide", "this server's widest view is %d chunks", most);
    }
    session->radii[FORM_BLOCKS] = (int)request->view.block_radius;
    session->radii[FORM_MESH] = (int)request->view.mesh_radius;
    return verdict_ok();
}

static VerdictMessage begin_sync(Session *session, const Message *request) {
    session->sync_request = request->request;
    session->view.catch_up = CATCH_UP_ASKED;
    return verdict_ok();
}

static VerdictMessage say(Session *session, const Message *request) {
    return chat_say(session->hub->game, session->player, request->chat.text);
}

static VerdictMessage act(Session *session, const Message *request) {
    return action_perform(session->hub->game, session->player, request);
}

static VerdictMessage (*const handlers[MESSAGE_TYPE_LIMIT])(Session *, const Message *) = {
    [MESSAGE_VIEW] = set_view, [MESSAGE_SYNC] = begin_sync, [MESSAGE_SAY] = say,
    [MESSAGE_DIG] = act,       [MESSAGE_PLACE] = act,       [MESSAGE_HAMMER] = act,
};

/* Inputs travel on another channel, so a request may overtake the one that it names. */
static bool must_wait(const Session *session, const Message *request) {
    if (request->input > session->player->last_input && session->waited_ticks < INPUT_WAIT_TICKS) {
        return true;
    }
    return handlers[request->type] == act && session->waited_ticks < LAND_WAIT_TICKS &&
           action_must_wait(session->hub->game, session->player, request);
}

void requests_run(Session *session) {
    for (int done = 0; done < REQUESTS_PER_TICK && session->request_count; done++) {
        if (must_wait(session, &LIST_OWNER(session->requests.first, Request, link)->message)) {
            session->waited_ticks++;
            return;
        }
        Message request = take_first(session);
        requests_answer(session, request.request, handlers[request.type](session, &request));
    }
}
