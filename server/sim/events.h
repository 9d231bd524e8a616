/* What the layers above the rules hear of. An event that nobody listens to costs a test of a bit.
 */
#pragma once

#include "protocol/voxel/player.h"
#include "server/sim/event_kinds.h"
#include "server/sim/harm.h"

enum { EVENT_NAME_MAX = 63, EVENT_TEXT_MAX = 256, EVENT_DROPS_MAX = 18, EVENT_AMOUNT_MAX = 10000 };

/* Each item is there once. */
typedef struct {
    int count;
    struct {
        ItemId item;
        uint16_t count;
    } items[EVENT_DROPS_MAX];
} EventDrops;

/* What listeners may change. Whoever asks fills in what their kind of event has. */
typedef struct {
    char text[EVENT_TEXT_MAX + 1]; /* of chat, or about a death; printable */
    int amount;
    EventDrops drops;
    bool are_drops_changed;
    bool keeps_items, has_respawn;
    Vector respawn;
    bool is_handled; /* a listener has done all that is to be done */
    bool has_use;    /* a handler for just that block, item or creature has run */
} EventOutcome;

/* A report is kept for later, so it has none of the pointers. */
typedef struct {
    EventType type;
    uint32_t player; /* 0 for none */
    bool has_place, has_block, has_face;
    bool is_repeated; /* a join of someone who was online before the plugin started */
    bool fails_open;  /* this once, whatever its kind does */
    BlockPos place;
    BlockId block;
    Face face;
    ItemId item;
    int32_t count;                 /* of the item; of a recipe, how often it is made */
    uint32_t to;                   /* the one player for whom chat is meant, or 0 */
    uint32_t entity;               /* of `creature` */
    char name[EVENT_NAME_MAX + 1]; /* of a machine, a region or a command */
    char mod[BLOCK_WORD_MAX + 1];  /* the only one that hears it; or empty */
    const char *text;              /* of an alert, a notice or an announcement */
    /* If the player did not aim at it: what it comes through. */
    const char *through;
    const CreatureKind *creature;
    const Recipe *recipe;
    const Harm *harm;
    EventOutcome *outcome;
} Event;

_Static_assert(EVENT_COUNT <= 32, "each has a bit");

typedef struct {
    uint32_t heard; /* a bit for each type; its owner may change it at any time */
    /* Returns why it refuses, in words for the player, which last until the next event; or NULL.
     * While it decides it may change blocks, inventories and creatures, and send players away so
     * that their land is let go, but it ends no session. */
    const char *(*hear)(void *context, const Event *event);
    void *context;
    const uint32_t *heard_of_block; /* by id, where it hears less of some blocks; or NULL */
    ListLink link;
} Listener;

/* A listener's refusal, if it gives no reason. */
extern const char plain_refusal[];

/* The listener must not move, and stays until its link is removed. */
void events_listen(Sim *sim, Listener *listener);
bool events_are_heard(const Sim *sim, EventType type);
bool events_are_heard_of(const Sim *sim, EventType type, BlockId block);
/* The first listener's refusal, or NULL if none refuses. Look everything up again afterwards. */
const char *events_ask(const Sim *sim, const Event *event);
/* The same, with the error "cancelled". */
bool events_allow(const Sim *sim, const Event *event, Verdict *refusal);
/* The same for `damage`, whose event says who is hurt. They may change the harm's points. */
bool events_allow_harm(const Sim *sim, Event event, Harm *harm, Verdict *refusal);
/* `name` may be NULL. */
void events_report(const Sim *sim, Event event, const char *name);

/* False if the list is full. */
bool event_drops_add(EventDrops *drops, ItemId item, int count);
