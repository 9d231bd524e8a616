/* Requests that are aimed at a creature or a player. */
#include "server/game/ai/tending.h"
#include "server/game/combat/fighting.h"
#include "server/stream/chat.h"

static Swing swing_of(const Session *session, const Message *request) {
    const SwingMessage *sent = &request->swing;
    return (Swing){
        session->player,        request->input,       {(uint16_t)sent->yaw, (int16_t)sent->pitch},
        (uint32_t)sent->target, (uint64_t)sent->tick, session->round_trip_ms};
}

Verdict session_attack(Session *session, const Message *request) {
    Swing swing = swing_of(session, request);
    return swing_strike(session->hub->sim, &swing);
}

Verdict session_interact(Session *session, const Message *request) {
    Sim *sim = session->hub->sim;
    Swing swing = swing_of(session, request);
    const char *text = request->swing.text;
    Verdict verdict;
    Entity *target = swing_target(sim, &swing, &verdict);
    EventOutcome outcome;
    if (target && *text) {
        verdict = chat_filter(sim, swing.player->account, NULL, text, &outcome);
        text = outcome.text;
        /* A plugin that heard it may have changed anything. */
        target = verdict.error[0] ? NULL : swing_target(sim, &swing, &verdict);
    }
    return !target ? verdict
           : target->kind == ENTITY_CREATURE
               ? creature_tend(sim, swing.player, creature_of(target), text)
               : verdict_refusal("no_use", "nothing can be used on a player");
}

Verdict session_draw(Session *session, const Message *request) {
    (void)request;
    return bow_draw(session->hub->sim, session->player);
}

Verdict session_shoot(Session *session, const Message *request) {
    Swing swing = swing_of(session, request);
    return bow_shoot(session->hub->sim, &swing, (int)request->swing.ticks);
}
