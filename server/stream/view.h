/* The chunks that one player sees, and the order in which they are sent: changes to what the
 * player holds come first, then new chunks, nearest first. Nothing is queued ahead: a payload is
 * taken from the world only when the connection has room for it. A view that would take too much
 * of the client's memory is cut off, until there is room again. */
#pragma once

#include "protocol/wire/mailbox.h"
#include "server/stream/offered.h"
#include "server/stream/watchers.h"

typedef struct {
    ViewedChunk *viewed;
    Form form;
    uint64_t revision; /* the oldest that will do */
} Delivery;

/* Each holds its payload in the world. */
typedef ARRAY(Delivery) Deliveries;

/* Set to CATCH_UP_ASKED, it becomes CATCH_UP_DONE once the whole view and every change until then
 * has been sent, however much goes on changing. */
typedef enum { CATCH_UP_NONE, CATCH_UP_ASKED, CATCH_UP_LAST_UPDATE, CATCH_UP_DONE } CatchUp;

/* The chunks that a view wants. */
typedef struct {
    ChunkRect middle;      /* round which it lies; it holds the centre */
    int radii[FORM_COUNT]; /* 0 is none */
    ChunkRect areas[FORM_COUNT];
    int64_t cutoff; /* the least remoteness that is left out, or 0 if none is */
} Extent;

/* Set `watchers`, `outbox` and `offered` in a zeroed one. It must not move. */
typedef struct View {
    Watchers *watchers;
    Outbox *outbox;
    const Offered *offered;
    ChunkPos centre;
    size_t memory;          /* of all that is seen */
    Map viewed;             /* all are in the extent */
    size_t memory_when_cut; /* just after the cutoff last came closer */
    Extent extent;
    /* The client is known to hold all of these, which spares looking each up after a move. */
    bool has_settled[FORM_COUNT];
    ChunkRect settled[FORM_COUNT];

    size_t cursor;             /* in the spiral: all before it is held or on its way */
    Deliveries fresh;          /* at most VIEW_WINDOW, in order */
    List outdated[FORM_COUNT]; /* bounded by the view */
    Deliveries update;         /* what was outdated when it began; ends with a marker */
    bool marker_owed;

    CatchUp catch_up;
    int unreadable; /* how many payloads were left out, since their chunks could not be loaded */
} View;

/* How many new chunks a player may have the workers busy with. */
enum { VIEW_WINDOW = 96 };

/* What is further is the first to wait, when something must. */
static inline bool view_is_close(const View *view, ChunkPos position) {
    return chunk_distance(view->centre, position) <= 2;
}

/* Tells the client what to drop, and cancels the work for it. */
void view_move(View *view, ChunkPos centre, ChunkRect middle, const int radii[FORM_COUNT]);
/* Asks again for what was left out. */
void view_retry(View *view);
void view_free(View *view);

/* Sends what is ready, until the world channel's backlog reaches `room`. It starts on at most
 * `far_most` new chunks that are not close, and returns on how many. */
size_t view_send(View *view, size_t room, size_t far_most);
