/* Mods' timers on blocks. One stays in its chunk until its mod has heard it, so nothing is queued,
 * and neither a stop nor a reload loses one. */
#include "server/sim/commits.h"
#include "server/sim/mod_records.h"
#include "server/sim/ticking.h"
#include "server/sim/timed_chunks.h"
#include "server/sim/timers.h"

enum { DUE_TICK_BYTES = 8, UNHEARD_WAIT_TICKS = TICKS_PER_SECOND };
/* Of timers that are looked through in one tick, due or not. */
enum { READ_BYTES_PER_TICK = 1 << 20 };

typedef struct {
    TimedChunks chunks;
    size_t read_bytes; /* in this tick */
    bool is_behind;    /* a mod has had no time, in this real tick */
} ModTimers;

extern const Feature mod_timers_feature;

static ModTimers *timers_of(const Sim *sim) {
    return sim_state(sim, &mod_timers_feature);
}

static uint64_t due_tick_of(Bytes record) {
    return record.size == DUE_TICK_BYTES ? read_number(&(Reader){record}, DUE_TICK_BYTES)
                                         : UINT64_MAX;
}

static void expect(Sim *sim, ChunkPos position, uint64_t due_tick) {
    timed_chunks_add(&timers_of(sim)->chunks, sim, position, due_tick);
}

static void forget(Sim *sim, ChunkPos position) {
    timed_chunks_remove(&timers_of(sim)->chunks, position);
}

static void chunk_started(Sim *sim, ChunkPos position) {
    const Chunk *chunk = world_chunk(sim->world, position);
    ARRAY_EACH (i, &chunk->attachments) {
        if (mod_of_records(&chunk->attachments.items[i], RECORDS_TIMERS)) {
            expect(sim, position, sim->tick);
        }
    }
}

bool mod_timer_set(Sim *sim, const char *mod, BlockPos cell, uint64_t ticks, Verdict *refusal) {
    Buffer record = {0};
    if (ticks) {
        buffer_number(&record, sim->tick + ticks, DUE_TICK_BYTES);
    }
    bool is_set = mod_record_check(sim, RECORDS_TIMERS, mod, cell, buffer_bytes(&record), refusal);
    if (is_set) {
        mod_record_put(sim, RECORDS_TIMERS, mod, cell, buffer_bytes(&record));
        expect(sim, chunk_containing(cell), due_tick_of(buffer_bytes(&record)));
    }
    buffer_free(&record);
    return is_set;
}

int64_t mod_timer_left(const Sim *sim, const char *mod, BlockPos cell) {
    uint64_t due_tick = due_tick_of(mod_record(sim, RECORDS_TIMERS, mod, cell));
    return due_tick == UINT64_MAX ? -1 : (int64_t)(MAX_OF(due_tick, sim->tick) - sim->tick);
}

/* Returns whether the mod can take another. What its handler changes and the end of the timer are
 * in one commit. */
static bool fire(Sim *sim, Event event) {
    EventOutcome outcome = {0};
    event.outcome = &outcome;
    event.block = sim_block(sim, event.place);
    if (mod_timer_left(sim, event.mod, event.place) != 0) { /* an earlier handler has changed it */
        return true;
    }
    bool is_busy = events_ask(sim, &event) != NULL;
    timers_of(sim)->is_behind |= is_busy;
    if (!outcome.is_handled) {
        expect(sim, chunk_containing(event.place), sim->tick + (is_busy ? 1 : UNHEARD_WAIT_TICKS));
    } else if (mod_timer_left(sim, event.mod, event.place) == 0) {
        mod_record_put(sim, RECORDS_TIMERS, event.mod, event.place, (Bytes){0});
    }
    return outcome.is_handled;
}

/* Handlers may change the chunk, so `timers` is read first. Returns how many ran. */
static size_t run_of_mod(Sim *sim, ChunkPos position, const char *mod, Bytes timers) {
    Event event = {EVENT_TIMER, 0, true, true};
    text_print(event.mod, sizeof event.mod, "%s", mod);
    CellList due = {0};
    uint64_t next_tick = UINT64_MAX;
    Reader reader = {timers};
    timers_of(sim)->read_bytes += timers.size;
    for (CellData record; cell_data_next(&reader, &record);) {
        if (due_tick_of(record.data) <= sim->tick) {
            ARRAY_PUSH(&due, block_of_cell(position, record.cell));
        } else {
            next_tick = MIN_OF(next_tick, due_tick_of(record.data));
        }
    }
    expect(sim, position, next_tick);
    size_t fired = 0;
    for (; fired < due.count; fired++) {
        event.place = due.items[fired];
        if (!fire(sim, event)) {
            break;
        }
    }
    ARRAY_FREE(&due);
    return fired;
}

static size_t run_in(Sim *sim, ChunkPos position) {
    size_t fired = 0;
    TimedChunk *timed = timed_chunks_find(&timers_of(sim)->chunks, position);
    if (!timed) {
        return 0;
    }
    timed->due_tick = UINT64_MAX;
    world_hold(sim->world, position, NEED_AREA, 0); /* as a handler may send the players away */
    ARRAY_EACH (i, &world_chunk(sim->world, position)->attachments) {
        const Attachment *own = &world_chunk(sim->world, position)->attachments.items[i];
        const char *mod = mod_of_records(own, RECORDS_TIMERS);
        fired += mod ? run_of_mod(sim, position, mod, buffer_bytes(&own->bytes)) : 0;
    }
    timed = timed_chunks_find(&timers_of(sim)->chunks, position);
    if (timed && timed->due_tick == UINT64_MAX) {
        forget(sim, position);
    } else if (timed && fired) { /* so that all get a turn when time is short */
        list_append(&timers_of(sim)->chunks.turns, &timed->turn);
    }
    world_release(sim->world, position, NEED_AREA);
    return fired;
}

static void tick(Sim *sim) {
    ModTimers *timers = timers_of(sim);
    if (!events_are_heard(sim, EVENT_TIMER) || ticking_is_paused(sim) || commit_failure(sim)) {
        return;
    }
    ChunkList due = timed_chunks_due(&timers->chunks, sim->tick);
    size_t visited = 0;
    timers->read_bytes = 0;
    for (size_t fired = 0; visited < due.count && fired < TIMERS_PER_TICK &&
                           timers->read_bytes < READ_BYTES_PER_TICK;) {
        fired += run_in(sim, due.items[visited++]);
    }
    for (size_t i = 0; i < visited && visited < due.count; i++) { /* the rest go first next time */
        TimedChunk *chunk = timed_chunks_find(&timers->chunks, due.items[i]);
        if (chunk) {
            list_append(&timers->chunks.turns, &chunk->turn);
        }
    }
    ARRAY_FREE(&due);
}

static void real_tick(Sim *sim) {
    timers_of(sim)->is_behind = false;
}

static bool is_behind(const Sim *sim) {
    return timers_of(sim)->is_behind;
}

static void free_state(void *state) {
    timed_chunks_free(&((ModTimers *)state)->chunks);
}

const Feature mod_timers_feature = {
    sizeof(ModTimers),        .tick = tick,       .chunk_started = chunk_started,
    .chunk_stopping = forget, .free = free_state, .real_tick = real_tick,
    .is_behind = is_behind};
