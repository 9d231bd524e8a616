#include "server/game/events.h"

#include "base/text.h"

void events_report(Events *events, Event event, const char *machine) {
    if (events_are_heard(events, event.type) &&
        (events->waiting.count < EVENTS_WAITING_MAX || event.type == EVENT_LEAVE)) {
        text_print(event.machine, sizeof event.machine, "%s", machine ? machine : "");
        ARRAY_PUSH(&events->waiting, event);
    }
}
