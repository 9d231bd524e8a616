/* Who is online. */
#pragma once

#include "client/play/game/session.h"

typedef struct {
    int32_t id;
    char name[24];
} Member;

/* In the order of their names, in any letter case. A zeroed one is empty. The library bounds it. */
typedef ARRAY(Member) Roster;

void roster_add(Roster *roster, int32_t id, const char *name);
/* If it is there. */
void roster_remove(Roster *roster, int32_t id);
