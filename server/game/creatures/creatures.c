#include "server/game/creatures/creatures.h"

#include "base/text.h"
#include "server/access/accounts.h"
#include "server/game/vitals/difficulty.h"
#include "server/report/log.h"
#include "server/sim/commits.h"
#include "server/sim/ticking.h"

/* What a kept one does by itself is put in a commit this often. */
enum { SAVE_TICKS = 30 * TICKS_PER_SECOND };

/* None is empty. */
typedef struct CreatureChunk {
    ChunkPos position;
    List creatures;
    int count;
} CreatureChunk;

typedef struct {
    Map by_id, by_seed, chunks;
    Map deaths; /* by seed: the tick, as a pointer */
    List to_save, put_off;
    size_t data_bytes;
    CreatureCounts counts;
    size_t undefined; /* rows of kinds that the content lacks, which stay as they are */
    uint32_t last_id;
} Creatures;

extern const Feature creatures_feature;

static Creatures *creatures_of(const Sim *sim) {
    return sim_state(sim, &creatures_feature);
}

static CreatureChunk *chunk_at(const Sim *sim, ChunkPos position) {
    return map_get(&creatures_of(sim)->chunks, chunk_key(position));
}

Creature *creature_by_id(const Sim *sim, uint32_t id) {
    Creature *creature = map_get(&creatures_of(sim)->by_id, id);
    return creature && !creature->is_dismissed ? creature : NULL;
}

Creature *creature_by_seed(const Sim *sim, int64_t seed) {
    return map_get(&creatures_of(sim)->by_seed, (uint64_t)seed);
}

Creature *active_creature_by_id(const Sim *sim, uint32_t id) {
    Creature *creature = creature_by_id(sim, id);
    return creature && creature->is_active ? creature : NULL;
}

Entity *entity_by_id(const Sim *sim, uint32_t id) {
    if (id < CREATURE_IDS_FROM) {
        const Account *account = account_by_id(sim, id);
        return account ? account->entity : NULL;
    }
    Creature *creature = creature_by_id(sim, id);
    return creature ? &creature->entity : NULL;
}

Entity *active_entity_by_id(const Sim *sim, uint32_t id) {
    Entity *entity = entity_by_id(sim, id);
    return entity && (entity->kind != ENTITY_CREATURE || creature_of(entity)->is_active) ? entity
                                                                                         : NULL;
}

static void append_all(const CreatureChunk *chunk, CreatureList *found) {
    for (ListLink *link = chunk ? chunk->creatures.first : NULL; link; link = link->next) {
        ARRAY_PUSH(found, LIST_OWNER(link, Creature, in_chunk));
    }
}

void creatures_in(const Sim *sim, ChunkRect area, CreatureList *found) {
    const Map *chunks = &creatures_of(sim)->chunks;
    if (chunk_rect_count(area) <= (int64_t)chunks->capacity) {
        EACH_BETWEEN (ChunkPos, at, area.low, area.high) {
            append_all(map_get(chunks, chunk_key(at)), found);
        }
        return;
    }
    size_t cursor = 0;
    for (const CreatureChunk *chunk; (chunk = map_next(chunks, &cursor));) {
        append_all(chunk_rect_holds(area, chunk->position) ? chunk : NULL, found);
    }
}

CreatureCounts creature_counts(const Sim *sim) {
    return creatures_of(sim)->counts;
}

int creatures_count_in(const Sim *sim, ChunkPos chunk) {
    const CreatureChunk *found = chunk_at(sim, chunk);
    return found ? found->count : 0;
}

bool creatures_have_room(const Sim *sim, ChunkPos chunk, int count, Verdict *refusal) {
    return (creatures_count_in(sim, chunk) + count <= CHUNK_CREATURES_MAX ||
            REFUSE(refusal, "too_many", "a chunk holds at most %d creatures, and this one has %d",
                   CHUNK_CREATURES_MAX, creatures_count_in(sim, chunk))) &&
           (creature_counts(sim).kept + (size_t)count <= KEPT_CREATURES_MAX ||
            REFUSE(refusal, "too_many", "the world keeps at most %d creatures",
                   KEPT_CREATURES_MAX));
}

bool creatures_may_be_summoned(const Sim *sim, const CreatureKind *kind, Vector feet, int count,
                               Verdict *refusal) {
    BlockPos cell = cell_containing(feet);
    return (block_in_world(cell) || REFUSE(refusal, "out_of_world", "that is outside the world")) &&
           (!kind_is_monster(kind) || difficulty_of(sim) != DIFFICULTY_PEACEFUL ||
            REFUSE(refusal, "peaceful",
                   "a peaceful world has no monsters; see the command difficulty")) &&
           creatures_have_room(sim, chunk_containing(cell), count, refusal);
}

static void enter_chunk(Sim *sim, Creature *creature) {
    ChunkPos position = chunk_containing(creature_cell(creature));
    CreatureChunk *chunk = chunk_at(sim, position);
    if (!chunk) {
        chunk = NEW(CreatureChunk);
        chunk->position = position;
        map_put(&creatures_of(sim)->chunks, chunk_key(position), chunk);
    }
    list_append(&chunk->creatures, &creature->in_chunk);
    chunk->count++;
    creature->chunk = chunk;
    creature->entity.chunk = position;
}

static void leave_chunk(Sim *sim, Creature *creature) {
    list_remove(&creature->in_chunk);
    if (--creature->chunk->count == 0) {
        free(map_remove(&creatures_of(sim)->chunks, chunk_key(creature->chunk->position)));
    }
}

/* It forgets what it was doing. */
static void activate(Sim *sim, Creature *creature) {
    creature->is_active = true;
    creature->walk.state = WALK_NONE;
    creature->pose = POSE_STANDING;
    creature->target = 0;
    creature->doing = DOES_WANDER;
    creature->entity.size = creature_size(sim, creature);
    creature_stir(creature);
    creature_wait(sim, creature, 1 + (int)(next_random(&sim->random) % TICKS_PER_SECOND));
    entities_add(sim, &creature->entity);
    creatures_of(sim)->counts.active++;
}

static void deactivate(Sim *sim, Creature *creature) {
    creature->is_active = false;
    entities_remove(sim, &creature->entity);
    creatures_of(sim)->counts.active--;
}

static uint32_t unused_id(Creatures *all) {
    do {
        all->last_id = all->last_id + 1 < CREATURE_IDS_END
                           ? MAX_OF(all->last_id + 1, CREATURE_IDS_FROM)
                           : CREATURE_IDS_FROM;
    } while (map_get(&all->by_id, all->last_id));
    return all->last_id;
}

static Creature *add(Sim *sim, uint32_t id, const CreatureKind *kind, int variant, Vector feet,
                     CreatureState state) {
    Creatures *all = creatures_of(sim);
    Creature *creature = NEW(Creature);
    *creature = (Creature){.kind = kind,
                           .entity = {id, ENTITY_CREATURE, kind->size, {feet}},
                           .variant = variant,
                           .state = state};
    creature->entity.look.yaw = (uint16_t)next_random(&sim->random);
    map_put(&all->by_id, id, creature);
    if (state.seed) {
        map_put(&all->by_seed, (uint64_t)state.seed, creature);
        map_remove(&all->deaths, (uint64_t)state.seed);
    }
    all->counts.passing += !state.seed;
    enter_chunk(sim, creature);
    if (chunk_is_ticking(sim, creature->entity.chunk)) {
        activate(sim, creature);
    }
    return creature;
}

static Creature *add_new(Sim *sim, int64_t seed, const CreatureKind *kind, int variant,
                         Vector feet) {
    return add(sim, unused_id(creatures_of(sim)), kind, variant, feet,
               (CreatureState){seed, kind->health, .home = cell_containing(feet)});
}

Creature *creature_add(Sim *sim, const CreatureKind *kind, int variant, Vector feet) {
    return add_new(sim, 0, kind, variant, feet);
}

static void replace_data(Creatures *all, Creature *creature, Bytes data) {
    all->data_bytes -= creature->data ? strlen(creature->data) : 0;
    free(creature->data);
    creature->data = data.size ? text_copy_part((const char *)data.data, data.size) : NULL;
    all->data_bytes += creature->data ? strlen(creature->data) : 0;
}

/* It touches no row. */
static void forget(Sim *sim, Creature *creature) {
    Creatures *all = creatures_of(sim);
    if (creature->is_active) {
        deactivate(sim, creature);
    }
    leave_chunk(sim, creature);
    list_remove(&creature->to_save);
    list_remove(&creature->put_off);
    replace_data(all, creature, (Bytes){0});
    map_remove(&all->by_id, creature->entity.id);
    map_remove(&all->by_seed, (uint64_t)creature->state.seed);
    all->counts.kept -= creature->is_kept;
    all->counts.passing -= !creature->is_kept && !creature->state.seed;
    free(creature);
}

static void note_death(Creatures *all, int64_t seed, uint64_t tick) {
    map_put(&all->deaths, (uint64_t)seed, (void *)(uintptr_t)tick); /* NOLINT(performance-*) */
}

static void remove_with_row(Sim *sim, Creature *creature, RowChanges *rows) {
    int64_t seed = creature->state.seed;
    if (seed) {
        CreatureRow death = {seed, MAX_OF(sim->tick, 1)};
        note_death(creatures_of(sim), seed, death.died_tick);
        creature_row_put(rows, &death);
    } else if (creature->is_kept) {
        creature_row_remove(rows, creature->entity.id);
    }
    forget(sim, creature);
}

void creature_remove(Sim *sim, Creature *creature) {
    if (creature->state.seed || creature->is_kept) {
        commit_soon(sim);
    }
    remove_with_row(sim, creature, commit_rows(sim));
}

bool seed_is_free(const Sim *sim, int64_t seed, uint64_t dead_ticks) {
    const Creatures *all = creatures_of(sim);
    uint64_t died_tick = (uintptr_t)map_get(&all->deaths, (uint64_t)seed);
    return !map_get(&all->by_seed, (uint64_t)seed) &&
           (!died_tick || (sim->tick >= died_tick && sim->tick - died_tick >= dead_ticks));
}

Creature *creature_sow(Sim *sim, int64_t seed, const CreatureKind *kind, int variant, Vector feet) {
    return creatures_count_in(sim, chunk_containing(cell_containing(feet))) < CHUNK_CREATURES_MAX
               ? add_new(sim, seed, kind, variant, feet)
               : NULL;
}

bool creature_can_be_kept(const Sim *sim, const Creature *creature, Verdict *refusal) {
    return creature->is_kept || creature_counts(sim).kept < 2 * (size_t)KEPT_CREATURES_MAX ||
           REFUSE(refusal, "too_many", "the world keeps all the creatures that it can");
}

static void count_as_kept(Creatures *all, Creature *creature) {
    all->counts.passing -= !creature->is_kept && !creature->state.seed;
    all->counts.kept += !creature->is_kept;
    creature->is_kept = true;
}

void creature_keep(Sim *sim, Creature *creature) {
    count_as_kept(creatures_of(sim), creature);
    list_append(&creatures_of(sim)->to_save, &creature->to_save);
    commit_soon(sim);
}

void creature_save_later(Sim *sim, Creature *creature) {
    if (creature->is_kept && creature->has_moved) {
        list_append(&creatures_of(sim)->to_save, &creature->to_save);
    }
}

bool creature_may_enter(const Sim *sim, const Creature *creature, ChunkPos chunk) {
    return chunk_same(chunk, creature->entity.chunk) ||
           (chunk_is_ticking(sim, chunk) && creatures_count_in(sim, chunk) < CHUNK_CREATURES_MAX);
}

void creature_moved(Sim *sim, Creature *creature) {
    creature->has_moved = true;
    entities_moved(sim, &creature->entity);
    if (!chunk_same(creature->entity.chunk, creature->chunk->position)) {
        leave_chunk(sim, creature);
        enter_chunk(sim, creature);
        if (creature->doing == DOES_FOLLOW) { /* so that a crash leaves it by its player */
            creature_save_later(sim, creature);
        }
    }
}

bool creature_put(Sim *sim, Creature *creature, Vector feet) {
    if (!creature->is_active ||
        !creature_may_enter(sim, creature, chunk_containing(cell_containing(feet)))) {
        return false;
    }
    creature->entity.motion = (Motion){feet};
    creature->walk.state = WALK_NONE;
    creature_stir(creature);
    creature_moved(sim, creature);
    return true;
}

static void relocate(Sim *sim, Creature *creature, Vector feet) {
    bool ticks = chunk_is_ticking(sim, chunk_containing(cell_containing(feet)));
    if (creature->is_active && !ticks) {
        deactivate(sim, creature);
    }
    creature->entity.motion = (Motion){feet};
    creature->walk.state = WALK_NONE;
    creature->state.home = creature_cell(creature);
    creature->is_sent_away = false;
    creature_stir(creature);
    if (creature->is_active) {
        creature_moved(sim, creature);
    } else {
        leave_chunk(sim, creature);
        enter_chunk(sim, creature);
    }
    if (ticks && !creature->is_active) {
        activate(sim, creature);
    }
    list_append(&creatures_of(sim)->to_save, &creature->to_save);
}

bool creature_send(Sim *sim, Creature *creature, Vector feet, Verdict *refusal) {
    ChunkPos chunk = chunk_containing(cell_containing(feet));
    if (!creature_can_be_kept(sim, creature, refusal)) {
        return false;
    }
    int coming = creatures_count_in(sim, chunk);
    for (ListLink *link = creatures_of(sim)->put_off.first; link; link = link->next) {
        const Creature *other = LIST_OWNER(link, Creature, put_off);
        coming += other->is_sent_away &&
                  chunk_same(chunk_containing(cell_containing(other->destination)), chunk);
    }
    if (coming >= CHUNK_CREATURES_MAX && !chunk_same(chunk, creature->entity.chunk)) {
        return REFUSE(refusal, "too_many", "a chunk holds at most %d creatures",
                      CHUNK_CREATURES_MAX);
    }
    creature_keep(sim, creature);
    if (creature->is_active && !chunk_is_ticking(sim, chunk)) { /* so it leaves the entity store */
        creature->is_sent_away = true;
        creature->destination = feet;
        list_append(&creatures_of(sim)->put_off, &creature->put_off);
    } else {
        relocate(sim, creature, feet);
    }
    return true;
}

/* It counts as kept, so that it is not forgotten before its row is seen to. */
void creature_dismiss(Sim *sim, Creature *creature) {
    creature->is_dismissed = true;
    creature->think_tick = UINT64_MAX;
    list_append(&creatures_of(sim)->put_off, &creature->put_off);
    creature_keep(sim, creature);
}

static void finish_what_was_put_off(Sim *sim, RowChanges *rows) {
    for (List *due = &creatures_of(sim)->put_off; due->first;) {
        Creature *creature = LIST_OWNER(list_take_first(due), Creature, put_off);
        if (creature->is_dismissed) {
            remove_with_row(sim, creature, rows);
        } else if (creature->is_sent_away) {
            relocate(sim, creature, creature->destination);
        }
    }
}

bool creature_set_data(Sim *sim, Creature *creature, const char *data, Verdict *refusal) {
    Creatures *all = creatures_of(sim);
    bool grows = strlen(data) > (creature->data ? strlen(creature->data) : 0);
    if (grows && all->data_bytes + strlen(data) > CREATURE_DATA_IN_ALL_MAX) {
        return REFUSE(refusal, "too_many", "a world's creatures have at most %d MiB of data",
                      CREATURE_DATA_IN_ALL_MAX >> 20);
    }
    if (!creature_can_be_kept(sim, creature, refusal)) {
        return false;
    }
    replace_data(all, creature, bytes_of_text(data));
    creature_keep(sim, creature);
    return true;
}

CreatureRow creature_row(const Creature *creature) {
    CreatureRow row = {creature->state.seed ? creature->state.seed : creature->entity.id,
                       .feet = creature->entity.motion.feet, .yaw = creature->entity.look.yaw,
                       .state = creature->state};
    memcpy(row.kind, creature->kind->name, sizeof row.kind);
    memcpy(row.variant, creature_variant(creature)->name, sizeof row.variant);
    return row;
}

static Creature *add_row(Sim *sim, uint32_t id, const CreatureRow *row) {
    const CreatureKind *kind = creature_kind_named(&sim->content->creatures, row->kind);
    if (!kind) {
        return NULL;
    }
    Creature *creature = add(sim, id, kind, MAX_OF(creature_variant_named(kind, row->variant), 0),
                             row->feet, row->state);
    creature->entity.look.yaw = row->yaw;
    replace_data(creatures_of(sim), creature, row->data);
    creature->state.health = MIN_OF(row->state.health, kind->health);
    count_as_kept(creatures_of(sim), creature);
    return creature;
}

Creature *creature_restore(Sim *sim, const CreatureRow *row) {
    Creatures *all = creatures_of(sim);
    if (!creature_kind_named(&sim->content->creatures, row->kind)) {
        return NULL;
    }
    Creature *heir = map_get(&all->by_seed, (uint64_t)row->state.seed);
    if (heir && !heir->is_kept) {
        forget(sim, heir);
    }
    CreatureRow own = *row;
    bool has_seed = own.state.seed >= CREATURE_IDS_END && seed_is_free(sim, own.state.seed, 0);
    own.state.seed = has_seed ? own.state.seed : 0;
    Creature *creature = add_row(sim, unused_id(all), &own);
    creature_keep(sim, creature);
    return creature;
}

/* Rows come in the order of their keys, so those with ids of their own come first. */
static void take_row(void *context, const CreatureRow *row, bool is_sound) {
    Sim *sim = context;
    Creatures *all = creatures_of(sim);
    int64_t seed = row->state.seed;
    if (!is_sound) {
        damage_report(world_damage(sim->world), "row %lld of creatures is damaged, and left out",
                      (long long)row->key);
    }
    all->last_id = seed || row->key < CREATURE_IDS_FROM ? all->last_id : (uint32_t)row->key;
    bool lives = is_sound && !row->died_tick;
    if (lives && add_row(sim, seed ? unused_id(all) : (uint32_t)row->key, row)) {
        return;
    }
    all->undefined += lives;
    if (seed) { /* nothing takes the place of one that may yet come back */
        note_death(all, seed, is_sound && !lives ? row->died_tick : UINT64_MAX);
    }
}

static void start(Sim *sim, Database *database) {
    creature_rows_read(database, take_row, sim);
    if (creatures_of(sim)->undefined) {
        log_line(LOG_WARNING,
                 "%zu stored creatures are of kinds that the content lacks; they stay in the world "
                 "file, and are back when their definitions are",
                 creatures_of(sim)->undefined);
    }
}

static void start_chunk(Sim *sim, ChunkPos position) {
    const CreatureChunk *chunk = chunk_at(sim, position);
    for (ListLink *link = chunk ? chunk->creatures.first : NULL; link; link = link->next) {
        Creature *creature = LIST_OWNER(link, Creature, in_chunk);
        if (!creature->is_active) {
            activate(sim, creature);
        }
    }
}

static void stop_chunk(Sim *sim, ChunkPos position) {
    CreatureList inside = {0};
    append_all(chunk_at(sim, position), &inside);
    ARRAY_EACH (i, &inside) {
        Creature *creature = inside.items[i];
        int64_t seed = creature->state.seed;
        if (creature->is_active) {
            deactivate(sim, creature);
        }
        creature_save_later(sim, creature);
        if (!creature->is_kept &&
            !(seed && chunk_is_ticking(sim, chunk_of_key((uint64_t)seed / CHUNK_SEEDS)))) {
            forget(sim, creature);
        }
    }
    ARRAY_FREE(&inside);
    const Map *by_seed = &creatures_of(sim)->by_seed;
    for (int number = 0; number < CHUNK_SEEDS && by_seed->count; number++) {
        Creature *creature = map_get(by_seed, (uint64_t)seed_key(position, number));
        if (creature && !creature->is_active && !creature->is_kept) {
            forget(sim, creature);
        }
    }
}

static void save_in_turn(Sim *sim) {
    const EntityList *active = entities_all(sim, ENTITY_CREATURE);
    for (size_t i = sim->real_tick % SAVE_TICKS; i < active->count; i += SAVE_TICKS) {
        creature_save_later(sim, creature_of(active->items[i]));
    }
}

static void tick(Sim *sim) {
    finish_what_was_put_off(sim, commit_rows(sim));
}

static void fill_batch(Sim *sim, SaveBatch *batch) {
    finish_what_was_put_off(sim, &batch->changes);
    for (List *due = &creatures_of(sim)->to_save; due->first;) {
        Creature *creature = LIST_OWNER(list_take_first(due), Creature, to_save);
        CreatureRow row = creature_row(creature);
        row.data = bytes_of_text(creature->data ? creature->data : "");
        creature_row_put(&batch->changes, &row);
        creature->has_moved = false;
    }
}

static void free_state(void *state) {
    Creatures *all = state;
    Creature *creature;
    for (size_t at = 0; (creature = map_next(&all->by_id, &at));) {
        free(creature->data);
    }
    MAP_FREE_WITH(&all->by_id, free);
    MAP_FREE_WITH(&all->chunks, free);
    map_free(&all->by_seed);
    map_free(&all->deaths);
}

const Feature creatures_feature = {sizeof(Creatures),
                                   start,
                                   .tick = tick,
                                   .chunk_started = start_chunk,
                                   .chunk_stopping = stop_chunk,
                                   .fill_batch = fill_batch,
                                   .free = free_state,
                                   .real_tick = save_in_turn};
