/* The kinds of event, in one table, which also gives the stubs for editors. */
#pragma once

#include <stdbool.h>

typedef enum {
    EVENT_JOIN,
    EVENT_CHAT,
    EVENT_COMMAND,
    EVENT_DIG,
    EVENT_PLACE,
    EVENT_USE,
    EVENT_USE_ITEM,
    EVENT_USE_CREATURE,
    EVENT_HAMMER,
    EVENT_FORM,
    EVENT_OPEN,
    EVENT_CRAFT,
    EVENT_TRADE,
    EVENT_DROP,
    EVENT_PICK_UP,
    EVENT_DAMAGE,
    EVENT_DEATH,
    EVENT_ENTER,
    EVENT_FALL_OUT,
    EVENT_TIMER,
    EVENT_RANDOM_TICK,
    EVENT_EXIT,
    EVENT_LEAVE,
    EVENT_PLACED,
    EVENT_COME_APART,
    EVENT_ADVANCEMENT,
    /* Plugins do not hear these, which have a text for players to read. */
    EVENT_ALERT,        /* for the admins */
    EVENT_NOTICE,       /* for its player */
    EVENT_ANNOUNCEMENT, /* for everyone */
    EVENT_COUNT
} EventType;

typedef enum {
    /* As it happens. Things may be half done, so a listener only takes note. */
    EVENT_IS_REPORTED,
    /* Before it happens. A listener may refuse it, and may change anything meanwhile. */
    EVENT_IS_ASKED,
    /* In the world's tick, for a listener to act on. It refuses only for lack of time. */
    EVENT_IS_DUE,
} EventManner;

typedef struct {
    const char *name; /* NULL if plugins do not hear it */
    EventManner manner;
    bool fails_closed;  /* a handler that fails, or has no time, refuses it */
    const char *fields; /* as plugin/api.h writes parameters */
    const char *summary;
    bool needs_block_filter; /* it would come for too many blocks otherwise */
} EventKind;

extern const EventKind event_kinds[EVENT_COUNT];

bool event_has_field(EventType type, const char *field);
