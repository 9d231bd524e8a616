#include "client/play/game/roster.h"

#include <string.h>

void roster_add(Roster *roster, int32_t id, const char *name) {
    Member member = {id};
    text_print(member.name, sizeof member.name, "%s", name);
    ARRAY_PUSH(roster, member);
    size_t at = roster->count - 1;
    for (; at && strcasecmp(roster->items[at - 1].name, member.name) > 0; at--) {
        roster->items[at] = roster->items[at - 1];
    }
    roster->items[at] = member;
}

void roster_remove(Roster *roster, int32_t id) {
    for (size_t i = roster->count; i-- > 0;) {
        if (roster->items[i].id == id) {
            roster->count--;
            memmove(&roster->items[i], &roster->items[i + 1], (roster->count - i) * sizeof(Member));
        }
    }
}
