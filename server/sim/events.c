#include "server/sim/events.h"

const Feature events_feature = {sizeof(List)};

const char plain_refusal[] = "a plugin of this server does not allow that";

static List *listeners_of(const Sim *sim) {
    return sim_state(sim, &events_feature);
}

void events_listen(Sim *sim, Listener *listener) {
    list_append(listeners_of(sim), &listener->link);
}

bool events_are_heard(const Sim *sim, EventType type) {
    uint32_t heard = 0;
    for (const ListLink *link = listeners_of(sim)->first; link; link = link->next) {
        heard |= LIST_OWNER(link, Listener, link)->heard;
    }
    return heard >> type & 1;
}

bool events_are_heard_of(const Sim *sim, EventType type, BlockId block) {
    uint32_t heard = 0;
    for (const ListLink *link = listeners_of(sim)->first; link; link = link->next) {
        const Listener *listener = LIST_OWNER(link, Listener, link);
        heard |= listener->heard_of_block ? listener->heard_of_block[block] : listener->heard;
    }
    return heard >> type & 1;
}

const char *events_ask(const Sim *sim, const Event *event) {
    const char *refusal = NULL;
    for (const ListLink *link = listeners_of(sim)->first; link && !refusal; link = link->next) {
        const Listener *listener = LIST_OWNER(link, Listener, link);
        refusal =
            listener->heard >> event->type & 1 ? listener->hear(listener->context, event) : NULL;
    }
    return refusal;
}

bool events_allow(const Sim *sim, const Event *event, Verdict *refusal) {
    const char *reason = events_ask(sim, event);
    return !reason || REFUSE(refusal, "cancelled", "%s", reason);
}

/* What no player does fails open, or a broken plugin would make everyone immortal. */
bool events_allow_harm(const Sim *sim, Event event, Harm *harm, Verdict *refusal) {
    EventOutcome outcome = {.amount = harm->points};
    event.harm = harm;
    event.item = harm->weapon;
    event.fails_open = !harm->cause.player;
    event.outcome = &outcome;
    bool is_allowed = events_allow(sim, &event, refusal);
    harm->points = outcome.amount;
    return is_allowed;
}

void events_report(const Sim *sim, Event event, const char *name) {
    text_print(event.name, sizeof event.name, "%s", name ? name : "");
    (void)events_ask(sim, &event); /* no listener refuses these */
}

bool event_drops_add(EventDrops *drops, ItemId item, int count) {
    int at = 0;
    while (at < drops->count && drops->items[at].item != item) {
        at++;
    }
    if (item == ITEM_NONE || count <= 0 || at == EVENT_DROPS_MAX) {
        return item == ITEM_NONE || count <= 0;
    }
    int before = at < drops->count ? drops->items[at].count : 0;
    drops->items[at].item = item;
    drops->items[at].count = (uint16_t)MIN_OF(before + count, UINT16_MAX);
    drops->count = MAX_OF(drops->count, at + 1);
    return true;
}
