#include "server/stream/requests.h"

#include "server/access/history_shares.h"
#include "server/game/blocks/signs.h"
#include "server/game/items/inventory.h"
#include "server/game/items/pickup.h"
#include "server/game/machines/windows.h"
#include "server/game/players/movement.h"
#include "server/game/players/rights.h"
#include "server/game/villagers/trading.h"
#include "server/game/vitals/armour.h"
#include "server/game/vitals/food.h"
#include "server/sim/commits.h"
#include "server/stream/chat.h"
#include "server/stream/inspection.h"

/* How long the first in line waits before it is judged as things stand. */
enum { INPUT_WAIT_TICKS = 2 * TICKS_PER_SECOND, LAND_WAIT_TICKS = 10 * TICKS_PER_SECOND };

bool requests_add(Session *session, const Message *request) {
    if (session->request_count == REQUESTS_WAITING_MAX) {
        return false;
    }
    Bytes borrowed = request->type == MESSAGE_ANSWER ? request->answer.values : (Bytes){0};
    Request *waiting = memory_zeroed(1, sizeof(Request) + borrowed.size);
    waiting->message = *request;
    if (borrowed.size) {
        waiting->message.answer.values.data = memcpy(waiting->bytes, borrowed.data, borrowed.size);
    }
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

static Verdict set_view(Session *session, const Message *request) {
    int most = session->hub->sim->settings->max_view;
    if (MAX_OF(request->view.block_radius, request->view.mesh_radius) > most) {
        return verdict_refusal("view_too_wide", "this server's widest view is %d chunks", most);
    }
    session->radii[FORM_BLOCKS] = (int)request->view.block_radius;
    session->radii[FORM_MESH] = (int)request->view.mesh_radius;
    movement_forget_recent(session->hub->sim, session->player);
    return verdict_ok();
}

static Verdict set_horizon(Session *session, const Message *request) {
    int most = outbox_accepts(&session->outbox, MESSAGE_FAR)
                   ? session->hub->sim->settings->max_horizon
                   : 0;
    if (request->horizon > most) {
        return verdict_refusal("view_too_wide", "this server's widest horizon is %d blocks", most);
    }
    horizon_set(&session->horizon, (int32_t)request->horizon, request->request);
    return verdict_ok();
}

static Verdict begin_sync(Session *session, const Message *request) {
    if (MAX_OF(session->radii[FORM_BLOCKS], session->radii[FORM_MESH]) == VIEW_MAX) {
        /* That keeps a row out of the widest view. */
        movement_forget_recent(session->hub->sim, session->player);
    }
    session->sync_request = request->request;
    session->view.catch_up = CATCH_UP_ASKED;
    session->creatures.is_hurried = true;
    return verdict_ok();
}

static bool is_command(const Message *request) {
    return request->type == MESSAGE_SAY && request->chat.text[0] == '/';
}

static Verdict say(Session *session, const Message *request) {
    const Hub *hub = session->hub;
    return is_command(request)
               ? hub->commands.run(hub->commands.context, session->player, request->chat.text)
               : chat_say(hub->sim, session->player, request->chat.text);
}

static Verdict complete(Session *session, const Message *request) {
    const CommandRunner *commands = &session->hub->commands;
    return guide_send(session, request,
                      commands->complete(commands->context, session->player, request->chat.text));
}

static Verdict close_window(Session *session, const Message *request) {
    (void)request;
    window_close(session->player);
    trading_close(session->player);
    return verdict_ok();
}

static Verdict select_slot(Session *session, const Message *request) {
    player_select(session->hub->sim, session->player, (int)request->items.from);
    return verdict_ok();
}

static Verdict move_items(Session *session, const Message *request) {
    const ItemsMessage *items = &request->items;
    return window_move(session->hub->sim, session->player, (int)items->from, (int)items->to,
                       (int)items->count);
}

static Verdict drop_items(Session *session, const Message *request) {
    return player_drop(session->hub->sim, session->player, (int)request->items.from,
                       (int)request->items.count);
}

static Verdict craft(Session *session, const Message *request) {
    return player_craft(session->hub->sim, session->player, request->items.name,
                        (int)request->items.count);
}

static Verdict eat(Session *session, const Message *request) {
    return player_eat(session->hub->sim, session->player, (int)request->items.from);
}

static Verdict wear(Session *session, const Message *request) {
    return player_wear(session->hub->sim, session->player, (int)request->items.from,
                       (int)request->items.to);
}

/* Each has one of the first two. */
static const struct {
    Verdict (*answer)(Session *session, const Message *request);
    Action action; /* on the block that the request aims at */
    bool changes_nothing;
    Rate rate;       /* none if it is zero */
    bool is_clicked; /* as fast as a person can, so being too fast is no offence */
} handlers[MESSAGE_TYPE_LIMIT] = {
    [MESSAGE_VIEW] = {set_view, NULL, true, {30, 2, TICKS_PER_SECOND}},
    [MESSAGE_HORIZON] = {set_horizon, NULL, true, {30, 2, TICKS_PER_SECOND}},
    [MESSAGE_SYNC] = {begin_sync, NULL, true},
    [MESSAGE_SAY] = {say, NULL, true, {20, 2, TICKS_PER_SECOND}},
    /* The whole guide at once. */
    [MESSAGE_ASK] = {guide_answer, NULL, true, {2 * RECIPES_MAX, 10, TICKS_PER_SECOND}},
    [MESSAGE_COMPLETE] = {complete, NULL, true, {40, 5, TICKS_PER_SECOND}},
    [MESSAGE_CLOSE] = {close_window, NULL, true},
    [MESSAGE_SELECT] = {select_slot, NULL, true},
    [MESSAGE_MOVE] = {move_items},
    [MESSAGE_DROP] = {drop_items},
    [MESSAGE_CRAFT] = {craft},
    [MESSAGE_TRADE] = {trades_answer},
    [MESSAGE_EAT] = {eat},
    [MESSAGE_WEAR] = {wear},
    [MESSAGE_WRITE] = {.action = write_sign, .rate = {20, 1, TICKS_PER_SECOND}},
    [MESSAGE_START_DIG] = {.action = dig_start},
    [MESSAGE_DIG] = {.action = dig_finish},
    [MESSAGE_PLACE] = {.action = place_block},
    [MESSAGE_HAMMER] = {.action = strike_with_hammer},
    [MESSAGE_USE] = {.action = use_block},
    [MESSAGE_APPLY] = {.action = apply_item},
    [MESSAGE_ATTACK] = {session_attack, .is_clicked = true},
    [MESSAGE_INTERACT] = {session_interact, .rate = {40, 10, TICKS_PER_SECOND}, .is_clicked = true},
    [MESSAGE_DRAW] = {session_draw},
    [MESSAGE_SHOOT] = {session_shoot},
    /* A guest answers too, as to log in. */
    [MESSAGE_ANSWER] = {forms_answer, NULL, true, {20, 10, TICKS_PER_SECOND}, .is_clicked = true},
    [MESSAGE_DISMISS] = {forms_dismiss, NULL, true},
};

bool requests_handle(MessageType type) {
    return handlers[type].answer || handlers[type].action;
}

static Aim aim_of(const Session *session, const Message *request) {
    const ActionMessage *sent = &request->action;
    return (Aim){session->player,  {(int32_t)sent->x, (int32_t)sent->y, (int32_t)sent->z},
                 (Face)sent->face, {(uint16_t)sent->yaw, (int16_t)sent->pitch},
                 request->input,   sent->block,
                 sent->text,       sent->item,
                 sent->sneaking};
}

static Verdict act(Session *session, const Message *request) {
    Sim *sim = session->hub->sim;
    Aim aim = aim_of(session, request);
    return session->waited_ticks < LAND_WAIT_TICKS && aim_waits_for_land(sim, &aim)
               ? verdict_pending()
               : aim_perform(sim, &aim, handlers[request->type].action);
}

static bool may_change(const Sim *sim, const Player *player, Verdict *refusal) {
    return commit_check(sim, refusal) && history_shares_check(sim, player->account, refusal) &&
           rights_check_role(sim, player->account, refusal);
}

static Verdict try_request(Session *session, const Message *request) {
    const Sim *sim = session->hub->sim;
    const Player *player = session->player;
    /* Inputs travel on another channel, so a request may overtake the one that it names. */
    int patience = INPUT_WAIT_TICKS + (request->input <= player->last_queued ? INPUT_QUEUE_MAX : 0);
    if (movement_awaits_input(player, request->input) && session->waited_ticks < patience) {
        return verdict_pending();
    }
    if (handlers[request->type].action && inspection_is_on(sim, session->player)) {
        return inspection_click(session, aim_of(session, request).target, request->type);
    }
    if ((request->type == MESSAGE_ATTACK || request->type == MESSAGE_INTERACT) &&
        inspection_is_on(sim, session->player)) {
        return inspection_click_entity(session, (uint32_t)request->swing.target, request->type);
    }
    Verdict refusal;
    if (!handlers[request->type].changes_nothing && !may_change(sim, player, &refusal)) {
        return refusal;
    }
    Rate rate = handlers[request->type].rate;
    if (rate.count && !session->waited_ticks &&
        !allowance_spend(&session->by_type[request->type], rate, sim->real_tick, 1)) {
        return verdict_refusal("too_fast", "%s is limited to %d at once, and then %d a second",
                               message_spec(request->type)->name, (int)rate.burst, (int)rate.count);
    }
    return (handlers[request->type].answer ? handlers[request->type].answer : act)(session,
                                                                                   request);
}

static void run(Session *session, bool in_tick) {
    Sim *sim = session->hub->sim;
    for (; session->requests_left && session->request_count; session->requests_left--) {
        const Message *request = &LIST_OWNER(session->requests.first, Request, link)->message;
        if (!in_tick && (request->type == MESSAGE_SYNC || is_command(request))) {
            return;
        }
        Verdict verdict = try_request(session, request);
        if (verdict.is_pending) {
            session->waited_ticks += in_tick;
            return;
        }
        bool is_clicked = handlers[request->type].is_clicked;
        session_answer(session, take_first(session), verdict);
        /* A person who is refused slows down; what does not is dropped. */
        if (!is_clicked && strcmp(verdict.error, "too_fast") == 0 &&
            !allowance_spend(&session->refusals, (Rate){10, 1, TICKS_PER_SECOND}, sim->real_tick,
                             1)) {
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
