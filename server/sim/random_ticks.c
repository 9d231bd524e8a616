/* Random ticks. Untouched land is at rest: a section gets them only once a block that wants them
 * has been placed in it. */
#include "server/sim/change.h"
#include "server/sim/ticking.h"

enum { PICKS_PER_SECTION = 3 }; /* in a tick, so a cell has its turn every 68 s on average */

/* Records of two bytes, with a bit for each section. */
static const char attachment[] = "random ticks";

typedef struct {
    ChunkList chunks; /* that tick, and have such sections */
} RandomTicks;

extern const Feature random_ticks_feature;

static RandomTicks *random_ticks_of(const Sim *sim) {
    return sim_state(sim, &random_ticks_feature);
}

static uint64_t sections_of(const Sim *sim, ChunkPos position) {
    uint64_t sections = 0;
    for (Reader reader = {chunk_attachment(world_chunk(sim->world, position), attachment)};
         reader.rest.size >= 2;) {
        sections |= read_number(&reader, 2);
    }
    return sections;
}

static void chunk_started(Sim *sim, ChunkPos position) {
    if (sections_of(sim, position)) {
        ARRAY_PUSH(&random_ticks_of(sim)->chunks, position);
    }
}

static void chunk_stopping(Sim *sim, ChunkPos position) {
    ChunkList *chunks = &random_ticks_of(sim)->chunks;
    for (size_t i = sections_of(sim, position) ? chunks->count : 0; i-- > 0;) {
        if (chunk_same(chunks->items[i], position)) {
            ARRAY_SWAP_REMOVE(chunks, i);
        }
    }
}

static void wake_section(Sim *sim, BlockPos cell) {
    ChunkPos position = chunk_containing(cell);
    uint64_t before = sections_of(sim, position), own = 1U << cell_of(cell) / SECTION_CELLS;
    if (before & own) {
        return;
    }
    Buffer *stored = world_change_attachment(sim->world, position, attachment, SAVE_LATER);
    stored->size = 0;
    buffer_number(stored, before | own, 2);
    if (!before && chunk_is_ticking(sim, position)) {
        chunk_started(sim, position);
    }
}

static void change_applied(const Change *change) {
    ARRAY_EACH (i, &change->cells) {
        const CellEdit *edit = &change->cells.items[i];
        if (events_are_heard_of(change->sim, EVENT_RANDOM_TICK, edit->after)) {
            wake_section(change->sim, edit->cell);
        }
        for (const Behaviour *const *at = behaviours_of(change->sim, edit->after); *at; at++) {
            if ((*at)->random_tick) {
                wake_section(change->sim, edit->cell);
            }
        }
    }
}

static void tick_cell(Sim *sim, BlockPos cell) {
    BlockId block = sim_block(sim, cell);
    for (const Behaviour *const *at = behaviours_of(sim, block); *at; at++) {
        if ((*at)->random_tick && sim_block(sim, cell) == block) {
            Change change = {sim, {BY_NATURE, .through = (*at)->name, .is_delayed = true}};
            Verdict unused; /* it has another turn */
            (*at)->random_tick(&change, cell);
            (void)change_commit(&change, &unused);
        }
    }
}

/* After the others, since a plugin may make chunks start and stop ticking. One that has no time
 * misses its turn. */
static void tell_plugins(Sim *sim, CellList *cells) {
    ARRAY_EACH (i, cells) {
        BlockPos cell = cells->items[i];
        if (chunk_is_ticking(sim, chunk_containing(cell))) {
            (void)events_ask(sim, &(Event){EVENT_RANDOM_TICK, 0, true, true, .place = cell,
                                           .block = sim_block(sim, cell)});
        }
    }
    ARRAY_FREE(cells);
}

static void tick(Sim *sim) {
    CellList heard = {0};
    bool is_heard = events_are_heard(sim, EVENT_RANDOM_TICK);
    RandomTicks *ticks = random_ticks_of(sim);
    for (size_t i = 0; i < ticks->chunks.count && !ticking_is_paused(sim); i++) {
        ChunkPos position = ticks->chunks.items[i];
        for (uint64_t left = sections_of(sim, position); left; left &= left - 1) {
            uint64_t dice = next_random(&sim->random);
            for (int pick = 0; pick < PICKS_PER_SECTION; pick++, dice /= SECTION_CELLS) {
                int cell = __builtin_ctzll(left) * SECTION_CELLS + (int)(dice % SECTION_CELLS);
                BlockPos picked = block_of_cell(position, cell);
                tick_cell(sim, picked);
                if (is_heard &&
                    events_are_heard_of(sim, EVENT_RANDOM_TICK, sim_block(sim, picked))) {
                    ARRAY_PUSH(&heard, picked);
                }
            }
        }
    }
    tell_plugins(sim, &heard);
}

static void free_state(void *state) {
    ARRAY_FREE(&((RandomTicks *)state)->chunks);
}

const Feature random_ticks_feature = {sizeof(RandomTicks),
                                      .tick = tick,
                                      chunk_started,
                                      chunk_stopping,
                                      .change_applied = change_applied,
                                      .free = free_state};
