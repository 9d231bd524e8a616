#include "server/sim/timers.h"

#include "server/sim/ticking.h"
#include "server/sim/timed_chunks.h"

/* As it is stored, in a chunk's attachment "timers NAME". A list may repeat a cell until it is next
 * tidied. */
typedef struct {
    uint64_t due_tick;
    uint16_t cell;
    uint8_t origin, unused;
    uint32_t author; /* a player; or the low bits of a rollback's number, which is about a tick */
} StoredTimer;

_Static_assert(sizeof(StoredTimer) == 16 && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "timers are stored as they lie in memory");

/* A list is tidied at this length, which at least halves it. Should a chunk's attachments be full
 * all the same, a new timer is dropped. */
enum { UNTIDY_MAX = 2 * CHUNK_CELLS };
enum { BEAT_TICKS = 100 };

typedef struct {
    char text[sizeof((Attachment *)0)->name];
} ListName;

extern const Feature timers_feature;

static TimedChunks *timers_of(const Sim *sim) {
    return sim_state(sim, &timers_feature);
}

static ListName list_name(const Behaviour *behaviour) {
    ListName name;
    text_print(name.text, sizeof name.text, "timers %s", behaviour->name);
    return name;
}

static const StoredTimer *list_in(const Sim *sim, ChunkPos position, const Behaviour *behaviour,
                                  size_t *count) {
    Bytes bytes = chunk_attachment(world_chunk(sim->world, position), list_name(behaviour).text);
    *count = bytes.size / sizeof(StoredTimer);
    return (const void *)bytes.data;
}

bool timer_is_set(const Sim *sim, BlockPos cell, const Behaviour *behaviour) {
    size_t count;
    const StoredTimer *list = list_in(sim, chunk_containing(cell), behaviour, &count);
    while (count && list[count - 1].cell != cell_of(cell)) {
        count--;
    }
    return count > 0;
}

int timer_ticks_about(Sim *sim, BlockPos cell, int ticks) {
    int chosen =
        ticks - ticks / 3 + (int)(next_random(&sim->random) % (uint64_t)(ticks / 3 * 2 + 1));
    uint64_t beat = sim->tick + (uint64_t)chosen + mix_bits(chunk_key(chunk_containing(cell)));
    return ticks < 10 * BEAT_TICKS ? chosen : chosen - (int)(beat % BEAT_TICKS);
}

bool timers_are_waiting(const Sim *sim) {
    return timers_of(sim)->turns.first != NULL;
}

static int by_cell_and_tick(const void *first, const void *second) {
    const StoredTimer *a = first, *b = second;
    return a->cell != b->cell           ? COMPARE(a->cell, b->cell)
           : a->due_tick != b->due_tick ? COMPARE(a->due_tick, b->due_tick)
                                        : memcmp(a, b, sizeof *a);
}

/* Returns how many are left. */
static size_t keep_last_of_each(StoredTimer *list, size_t count) {
    uint8_t is_seen[CHUNK_CELLS / 8] = {0};
    size_t first = count;
    for (size_t i = count; i-- > 0;) {
        uint8_t bit = (uint8_t)(1U << list[i].cell % 8), *bits = &is_seen[list[i].cell / 8];
        if (!(*bits & bit)) {
            *bits |= bit;
            list[--first] = list[i];
        }
    }
    memmove(list, list + first, (count - first) * sizeof *list);
    return count - first;
}

/* Leaves one for each cell, sorted from the bottom up. */
static void tidy(Buffer *buffer, const Behaviour *behaviour) {
    StoredTimer *list = (void *)buffer->data;
    size_t count = buffer->size / sizeof *list, kept = 0;
    count = behaviour->restarts_timer ? keep_last_of_each(list, count) : count;
    qsort(list, count, sizeof *list, by_cell_and_tick);
    for (size_t i = 0; i < count; i++) {
        if (kept == 0 || list[kept - 1].cell != list[i].cell) {
            list[kept++] = list[i];
        }
    }
    buffer->size = kept * sizeof *list;
}

/* UINT64_MAX if it has none. */
static uint64_t earliest_in(const Sim *sim, ChunkPos position, const Behaviour *behaviour) {
    size_t count = 0;
    const StoredTimer *list = behaviour->timer ? list_in(sim, position, behaviour, &count) : NULL;
    uint64_t earliest = UINT64_MAX;
    for (size_t i = 0; i < count; i++) {
        earliest = MIN_OF(earliest, list[i].due_tick);
    }
    return earliest;
}

/* Timers of a behaviour that the game does not have stay as they are. */
static void expect_stored(Sim *sim, ChunkPos position) {
    const Chunk *chunk = world_chunk(sim->world, position);
    for (const Behaviour *const *at = sim->game->behaviours; *at && chunk->attachments.count;
         at++) {
        timed_chunks_add(timers_of(sim), sim, position, earliest_in(sim, position, *at));
    }
}

static void forget(Sim *sim, ChunkPos position) {
    timed_chunks_remove(timers_of(sim), position);
}

static void set(Sim *sim, Cause cause, TimerEdit edit) {
    ChunkPos position = chunk_containing(edit.cell);
    const Chunk *chunk = world_chunk(sim->world, position);
    if (!chunk || chunk_attached_bytes(chunk) + sizeof(Attachment) + sizeof(StoredTimer) >
                      CHUNK_ATTACHED_MAX) {
        return;
    }
    Buffer *list = world_change_attachment(sim->world, position, list_name(edit.behaviour).text,
                                           cause.is_delayed ? SAVE_LATER : SAVE_NOW);
    StoredTimer timer = {edit.due_tick, (uint16_t)cell_of(edit.cell), (uint8_t)cause.origin, 0,
                         cause.origin == BY_ROLLBACK ? (uint32_t)cause.rollback : cause.player};
    buffer_append(list, &timer, sizeof timer);
    if (list->size >= UNTIDY_MAX * sizeof timer) {
        tidy(list, edit.behaviour);
    }
    timed_chunks_add(timers_of(sim), sim, position, edit.due_tick);
}

static void set_planned(const Change *change) {
    ARRAY_EACH (i, &change->timers) {
        set(change->sim, change->cause, change->timers.items[i]);
    }
}

/* A timer that is due, and what it has planned. */
typedef struct {
    TimerEdit timer;
    Change change;
} Firing;

typedef ARRAY(Firing) Firings;

static Cause cause_of(StoredTimer timer, const Behaviour *behaviour) {
    Cause cause = {timer.origin < ORIGIN_COUNT ? (Origin)timer.origin : BY_NATURE,
                   .through = behaviour->name, .is_delayed = true};
    if (cause.origin != BY_ROLLBACK) {
        cause.player = timer.author;
    } else if (timer.author) {
        cause.rollback =
            (int64_t)timer.due_tick + (int32_t)(timer.author - (uint32_t)timer.due_tick);
    }
    return cause;
}

static void take_due(Sim *sim, ChunkPos position, const Behaviour *behaviour, size_t most,
                     Firings *firings) {
    Buffer *buffer =
        world_change_attachment(sim->world, position, list_name(behaviour).text, SAVE_LATER);
    tidy(buffer, behaviour);
    StoredTimer *list = (void *)buffer->data;
    size_t kept = 0;
    for (size_t i = 0; i < buffer->size / sizeof *list; i++) {
        StoredTimer timer = list[i];
        if (timer.due_tick > sim->tick || firings->count == most) {
            list[kept++] = timer;
            continue;
        }
        ARRAY_PUSH(firings,
                   (Firing){{block_of_cell(position, timer.cell), behaviour, timer.due_tick},
                            {sim, cause_of(timer, behaviour),
                             .overdue_ticks = sim->tick - timer.due_tick}});
    }
    buffer->size = kept * sizeof *list;
    if (kept == 0) {
        buffer_free(buffer);
    }
}

/* Returns how many ran. One whose cells another has just changed plans anew in the next tick. */
static size_t run_in(Sim *sim, ChunkPos position, size_t most) {
    Firings firings = {0};
    for (const Behaviour *const *at = sim->game->behaviours; *at; at++) {
        if (earliest_in(sim, position, *at) <= sim->tick) {
            take_due(sim, position, *at, most, &firings);
        }
    }
    forget(sim, position);
    expect_stored(sim, position);
    ARRAY_EACH (i, &firings) {
        Firing *firing = &firings.items[i];
        firing->timer.behaviour->timer(&firing->change, firing->timer.cell);
    }
    ARRAY_EACH (i, &firings) {
        Firing *firing = &firings.items[i];
        Verdict refusal;
        if (change_is_empty(&firing->change) || change_commit(&firing->change, &refusal)) {
            continue;
        }
        int wait = firing->timer.behaviour->retry_ticks;
        bool is_stale =
            strcmp(refusal.error, "cancelled") == 0; /* so it stays as overdue as it was */
        firing->timer.due_tick = is_stale ? firing->timer.due_tick : sim->tick + (uint64_t)wait;
        if (is_stale || wait) {
            set(sim, firing->change.cause, firing->timer);
        }
    }
    size_t count = firings.count;
    ARRAY_FREE(&firings);
    return count;
}

static void tick(Sim *sim) {
    ChunkList due = timed_chunks_due(timers_of(sim), sim->tick);
    for (size_t i = 0, left = TIMERS_PER_TICK; i < due.count && left > 0 && !ticking_is_paused(sim);
         i++) {
        /* A plugin that was asked about one may have sent a player away from the next. */
        left -= chunk_is_ticking(sim, due.items[i]) ? run_in(sim, due.items[i], left) : 0;
    }
    ARRAY_FREE(&due);
}

static void free_state(void *state) {
    timed_chunks_free(state);
}

const Feature timers_feature = {sizeof(TimedChunks),
                                .tick = tick,
                                .chunk_started = expect_stored,
                                .chunk_stopping = forget,
                                .change_applied = set_planned,
                                .free = free_state};
