/* Blocks that fall, as entities. One falls straight down, so it is stored with the chunk that it
 * left and will land in. In the history it is an item that its cause holds meanwhile. */
#include "server/access/history.h"
#include "server/game/blocks/actions.h"
#include "server/game/items/ground.h"
#include "server/sim/ticking.h"
#include "server/sim/timers.h"

enum {
    START_TICKS = 2,
    FALL_GRAVITY = UNIT / 25,
    FALLING_MAX = 16384, /* others wait where they are */
    WAIT_TICKS = 20,
    SEEN_MAX = 512,           /* others fall unseen */
    LANDINGS_PER_TICK = 1024, /* then the other chunks' wait in the air */
    FIRST_ID = 1 << 30,       /* above any player's */
};

/* As it lies in the attachment. After a crash it falls again from where it began. */
typedef struct {
    uint16_t cell;
    BlockId block;
    uint32_t origin, player;
} StoredFall;

static const char attachment[] = "falling";

typedef struct {
    Entity entity;
    StoredFall stored;
    Cause cause;
    bool is_seen;
} FallingBlock;

/* It is held until all have landed. */
typedef struct {
    ChunkPos position;
    ARRAY(FallingBlock *) blocks; /* in the order in which they began, and so from the lowest */
    ListLink turn;
} FallingChunk;

typedef struct {
    Map chunks;
    List turns;
    size_t count, seen;
    uint32_t next_id;
} Falling;

extern const Feature falling_feature;
extern const Behaviour falling_behaviour;

static Falling *falling_of(const Sim *sim) {
    return sim_state(sim, &falling_feature);
}

static Bytes stored_in(const Sim *sim, ChunkPos position) {
    return chunk_attachment(world_chunk(sim->world, position), attachment);
}

BlockId falling_block_in(const Chunk *chunk, size_t index) {
    Bytes bytes = chunk_attachment(chunk, attachment);
    StoredFall stored = {0};
    if (index < bytes.size / sizeof stored) {
        memcpy(&stored, bytes.data + index * sizeof stored, sizeof stored);
    }
    return stored.block;
}

static bool gives_way(const Sim *sim, BlockPos cell) {
    return block_in_world(cell) && sim_block_type(sim, sim_block(sim, cell))->replaceable;
}

static BlockPos below(BlockPos cell) {
    return block_plus(cell, face_steps[FACE_DOWN]);
}

static void add(Sim *sim, ChunkPos position, StoredFall stored, Cause cause) {
    Falling *falling = falling_of(sim);
    FallingChunk *chunk = map_get(&falling->chunks, chunk_key(position));
    if (!chunk) {
        chunk = NEW(FallingChunk);
        chunk->position = position;
        map_put(&falling->chunks, chunk_key(position), chunk);
        list_append(&falling->turns, &chunk->turn);
        world_hold(sim->world, position, NEED_AREA, PRIORITY_FIRST);
    }
    Vector feet = feet_in(block_of_cell(position, stored.cell));
    FallingBlock *block = NEW(FallingBlock);
    *block = (FallingBlock){{FIRST_ID + falling->next_id++ % FIRST_ID,
                             ENTITY_FALLING_BLOCK,
                             {UNIT / 2, UNIT},
                             {feet},
                             {stored.block}},
                            stored,
                            cause,
                            falling->seen < SEEN_MAX};
    ARRAY_PUSH(&chunk->blocks, block);
    falling->count++;
    if (block->is_seen) {
        falling->seen++;
        entities_add(sim, &block->entity);
    }
}

static void discard(Sim *sim, FallingBlock *block) {
    falling_of(sim)->count--;
    if (block->is_seen) {
        falling_of(sim)->seen--;
        entities_remove(sim, &block->entity);
    }
    free(block);
}

static void forget(Sim *sim, FallingChunk *chunk) {
    ARRAY_EACH (i, &chunk->blocks) {
        discard(sim, chunk->blocks.items[i]);
    }
    ARRAY_FREE(&chunk->blocks);
    list_remove(&chunk->turn);
    world_release(sim->world, chunk->position, NEED_AREA);
    free(map_remove(&falling_of(sim)->chunks, chunk_key(chunk->position)));
}

/* Takes up what a crash left in the air, or a regeneration has changed. */
static void read_stored(Sim *sim, ChunkPos position) {
    FallingChunk *chunk = map_get(&falling_of(sim)->chunks, chunk_key(position));
    Bytes bytes = stored_in(sim, position);
    if (chunk && chunk->blocks.count == bytes.size / sizeof(StoredFall)) {
        return;
    }
    if (chunk) {
        forget(sim, chunk);
    }
    for (size_t i = 0; i < bytes.size / sizeof(StoredFall); i++) {
        StoredFall stored;
        memcpy(&stored, bytes.data + i * sizeof stored, sizeof stored);
        stored.block = stored.block < sim->content->blocks.count ? stored.block : BLOCK_AIR;
        BlockId successor = sim_block_type(sim, stored.block)->successor;
        stored.block = successor ? successor : stored.block;
        add(sim, position, stored,
            (Cause){stored.origin < ORIGIN_COUNT ? (Origin)stored.origin : BY_NATURE, stored.player,
                    .through = falling_behaviour.name, .is_delayed = true});
    }
}

static void note_start(const Change *change) {
    if (change->cause.through != falling_behaviour.name || !change->cells.count ||
        change->cells.items[0].after != BLOCK_AIR) {
        return;
    }
    const CellEdit *edit = &change->cells.items[0];
    ChunkPos position = chunk_containing(edit->cell);
    StoredFall stored = {(uint16_t)cell_of(edit->cell), edit->before, change->cause.origin,
                         change->cause.player};
    buffer_append(world_change_attachment(change->sim->world, position, attachment, SAVE_NOW),
                  &stored, sizeof stored);
    add(change->sim, position, stored, change->cause);
}

/* Returns whether it has reached the ground. */
static bool descend(const Sim *sim, Motion *motion, int64_t distance) {
    int64_t *height = &motion->feet.axis[AXIS_Y], goal = *height - distance;
    BlockPos cell = cell_containing(motion->feet);
    while (goal < (int64_t)cell.y * UNIT && gives_way(sim, below(cell))) {
        cell.y--;
    }
    *height = MAX_OF(goal, (int64_t)cell.y * UNIT);
    return *height > goal;
}

/* Where it cannot stay, as on a torch or a player, it becomes an item. */
static void land(Sim *sim, const FallingBlock *block) {
    BlockId id = block->stored.block;
    BlockPos cell = cell_containing(block->entity.motion.feet);
    cell.y += !gives_way(sim, cell); /* another has just landed there */
    Stack stack = {sim_block_type(sim, id)->item, 1};
    Change change = {sim, block->cause, .only_records_gains = true};
    if (id != BLOCK_AIR && gives_way(sim, cell) && !entity_in_the_way(sim, cell, id) &&
        (cell.y == 0 || face_is_firm(sim, sim_block(sim, below(cell)), FACE_UP))) {
        change_set_block(&change, cell, id);
        change_add_gain(&change, cell, stack.item, -1);
    }
    if ((change_is_empty(&change) || !change_commit(&change, &(Verdict){0})) && stack.item) {
        history_note_ground(sim, block->cause, ground_drop(sim, cell, stack), stack, -1);
    }
}

/* Returns how many landed. */
static size_t advance(Sim *sim, FallingChunk *chunk, bool to_the_ground) {
    size_t count = chunk->blocks.count, kept = 0;
    for (size_t i = 0; i < count; i++) {
        FallingBlock *block = chunk->blocks.items[i];
        int64_t *velocity = &block->entity.motion.velocity.axis[AXIS_Y];
        *velocity = MAX_OF(*velocity - FALL_GRAVITY, -SPEED_MAX);
        if (descend(sim, &block->entity.motion,
                    to_the_ground ? (int64_t)CHUNK_HEIGHT * UNIT : -*velocity)) {
            land(sim, block);
            discard(sim, block);
        } else {
            chunk->blocks.items[kept++] = block;
        }
    }
    chunk->blocks.count = kept;
    if (kept < count) {
        Buffer *stored = world_change_attachment(sim->world, chunk->position, attachment, SAVE_NOW);
        buffer_free(stored);
        ARRAY_EACH (i, &chunk->blocks) {
            buffer_append(stored, &chunk->blocks.items[i]->stored, sizeof(StoredFall));
        }
    }
    if (kept) {
        list_append(&falling_of(sim)->turns, &chunk->turn);
    } else {
        forget(sim, chunk);
    }
    return count - kept;
}

static void advance_all(Sim *sim, bool to_the_ground) {
    Falling *falling = falling_of(sim);
    size_t landed = 0;
    for (size_t left = falling->chunks.count;
         left > 0 && (to_the_ground || landed < LANDINGS_PER_TICK); left--) {
        ChunkPos position = LIST_OWNER(falling->turns.first, FallingChunk, turn)->position;
        read_stored(sim, position);
        FallingChunk *chunk = map_get(&falling->chunks, chunk_key(position));
        landed += chunk ? advance(sim, chunk, to_the_ground) : 0;
    }
}

static void tick(Sim *sim) {
    if (!ticking_is_paused(sim)) {
        advance_all(sim, false);
    }
}

void falling_land_all(Sim *sim) {
    advance_all(sim, true);
}

static void free_state(void *state) {
    map_free(&((Falling *)state)->chunks);
}

const Feature falling_feature = {sizeof(Falling),
                                 .tick = tick,
                                 .chunk_started = read_stored,
                                 .change_applied = note_start,
                                 .stop = falling_land_all,
                                 .free = free_state};

/* A change beside it does not bring it down, so an overhang of the land stays until it is dug. */
static void feel_ground(Change *change, BlockPos cell, BlockPos changed) {
    if (changed.x == cell.x && changed.z == cell.z && changed.y <= cell.y &&
        gives_way(change->sim, below(cell))) {
        change_set_timer(change, cell, &falling_behaviour, START_TICKS);
    }
}

static void start_to_fall(Change *change, BlockPos cell) {
    const Sim *sim = change->sim;
    BlockId block = sim_block(sim, cell);
    if (!sim_rules(sim, block)->falls || !gives_way(sim, below(cell)) ||
        sim_machine_at(sim, cell)) {
        return;
    }
    size_t attached = chunk_attached_bytes(world_chunk(sim->world, chunk_containing(cell)));
    if (falling_of(sim)->count >= FALLING_MAX ||
        attached + sizeof(Attachment) + TIMERS_PER_TICK * sizeof(StoredFall) > CHUNK_ATTACHED_MAX) {
        change_set_timer(change, cell, &falling_behaviour, WAIT_TICKS);
        return;
    }
    change->only_records_gains = true;
    change_set_block(change, cell, BLOCK_AIR);
    change_add_gain(change, cell, sim_block_type(sim, block)->item, 1);
}

static bool falls(const Block *block, const BlockRules *rules) {
    (void)block;
    return rules->falls;
}

const Behaviour falling_behaviour = {"falling", falls, .neighbour_changed = feel_ground,
                                     .timer = start_to_fall};
