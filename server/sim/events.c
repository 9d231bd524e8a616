#include "server/sim/events.h"

const Feature events_feature = {sizeof(List)};

static List *listeners_of(const Sim *sim) {
    return sim_state(sim, &events_feature);
}

void events_listen(Sim *sim, Listener *listener) {
    list_append(listeners_of(sim), &listener->link);
}

bool events_are_heard(const Sim *sim, EventType type) {
    unsigned heard = 0;
    for (const ListLink *link = listeners_of(sim)->first; link; link = link->next) {
        heard |= LIST_OWNER(link, Listener, link)->heard;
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

void events_report(const Sim *sim, Event event, const char *machine) {
    text_print(event.machine, sizeof event.machine, "%s", machine ? machine : "");
    (void)events_ask(sim, &event); /* no listener refuses these */
}
