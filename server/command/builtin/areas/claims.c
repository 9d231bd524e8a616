#include "server/command/builtin/areas/claims.h"

#include "base/allowance.h"
#include "server/game/creatures/creatures.h"
#include "server/game/machines/ownership.h"
#include "server/game/players/ways_out.h"
#include "server/sim/commits.h"
#include "storage/tables/history_rows.h"

enum {
    /* So many blocks are a build. Those in the margin count, or it could be claimed in slices. */
    BUILD_BLOCKS = 16,
    MARGIN = 8,
    TRACES_MAX = 1 << 16,
    ROWS_MAX = 1 << 20,
    ROWS_AT_ONCE = 4096,
    /* For so long, what another has taken away counts as if it were there. */
    DAMAGE_DAYS = 3,
};

/* Each refusal says that something is there, so claims must not serve to search for it. */
static const Rate scan_rate = {10, 1, (uint64_t)30 * TICKS_PER_SECOND};

typedef struct {
    uint32_t by; /* 0 for none, or if it was long ago */
    bool was_container;
} Removal;

/* A block that was placed in a cell, and is the last there or was lately removed by another; or,
 * with no item, a machine that another has lately broken, or else that items were put in there. */
typedef struct {
    int64_t row;
    BlockPos cell;
    uint32_t player;
    ItemId item;
    Removal removal;
} Trace;

typedef struct {
    CommandJob job;
    Area land;
    int64_t now;
    bool failed;
    Error error;
    size_t count;
    Trace traces[TRACES_MAX];
} HistoryScan;

/* What is kept about a player. */
typedef struct {
    Allowance scans;
    uint32_t consents_to;
    uint64_t consents_until_tick;
} Claimant;

typedef struct {
    const Sim *sim;
    const Account *claimant;
    Area ground;
    const ProtectedArea *grown;
} Claim;

static Claimant *claimant_of(Entity *entity) {
    static const Component component = {sizeof(Claimant)};
    return entity_component(entity, &component);
}

void claim_consent(const Sim *sim, Player *player, const Account *claimant) {
    Claimant *own = claimant_of(&player->entity);
    own->consents_to = claimant->id;
    own->consents_until_tick = sim->real_tick + (uint64_t)CONSENT_MINUTES * 60 * TICKS_PER_SECOND;
}

/* Rows come newest first, so `removals` has what next became of each cell. Opening or turning a
 * block does not make it one's own. */
static void add_trace(HistoryScan *scan, const BlockTable *blocks, Map *removals,
                      const HistoryEntry *row) {
    if (row->is_damaged || MAX_OF(row->before, row->after) >= blocks->count) {
        return;
    }
    Trace trace = {row->id, row->block, (uint32_t)row->author};
    bool counts = row->kind == HISTORY_ITEMS && row->count < 0;
    bool is_recent = scan->now - row->time < (int64_t)DAMAGE_DAYS * DAY_SECONDS;
    if (row->kind == HISTORY_BREAKING && is_recent && row->owner && row->owner != trace.player) {
        trace = (Trace){row->id, row->block, row->owner, .removal = {trace.player, true}};
        counts = true;
    }
    if (row->kind == HISTORY_BLOCK &&
        blocks->items[row->after].item != blocks->items[row->before].item) {
        Removal *own = NEW(Removal);
        if (is_recent) {
            *own = (Removal){trace.player, row->owner != 0};
        }
        Removal *next = map_put(removals, (uint64_t)block_key(row->block), own);
        trace.item = blocks->items[row->after].item;
        trace.removal = next ? *next : trace.removal;
        counts = trace.item && (!next || (next->by && next->by != trace.player));
        free(next);
    }
    if (counts && !row->through[0] && scan->count < TRACES_MAX) {
        scan->traces[scan->count++] = trace;
    }
}

static int by_player_and_age(const void *a, const void *b) {
    const Trace *first = a, *second = b;
    return first->player != second->player ? COMPARE(first->player, second->player)
                                           : COMPARE(first->row, second->row);
}

static void read_traces(Job *job, Worker *worker) {
    HistoryScan *scan = (HistoryScan *)job;
    Database *reader = worker_reader(worker, &scan->error);
    if (!reader) {
        scan->failed = true;
        return;
    }
    HistoryFilter filter = {.since = INT64_MIN,
                            .low = {scan->land.min.x, 0, scan->land.min.z},
                            .high = {scan->land.max.x, 0, scan->land.max.z},
                            .most = ROWS_AT_ONCE,
                            .has_area = true,
                            .skips_undone = true,
                            .kinds =
                                1U << HISTORY_BLOCK | 1U << HISTORY_ITEMS | 1U << HISTORY_BREAKING};
    HistoryEntries rows = {0};
    Map removals = {0};
    bool has_more = true;
    database_begin(reader);
    for (size_t read = 0; has_more && read < ROWS_MAX; read += rows.count) {
        rows.count = 0;
        has_more = history_rows_find(reader, &filter, &rows);
        ARRAY_EACH (i, &rows) {
            add_trace(scan, &worker->setup->content.blocks, &removals, &rows.items[i]);
        }
    }
    scan->failed = !database_end(reader, &scan->error) ||
                   ((has_more || scan->count == TRACES_MAX) &&
                    !FAIL(&scan->error, "too much has been done there"));
    qsort(scan->traces, scan->count, sizeof(Trace), by_player_and_age);
    ARRAY_FREE(&rows);
    MAP_FREE_WITH(&removals, free);
}

static bool takes(const Claim *claim, BlockPos cell) {
    Column column = {cell.x, cell.z};
    return area_holds(claim->ground, column) &&
           !(claim->grown && area_holds(claim->grown->ground, column));
}

/* The player, if their things stand in the way of the claim. */
static const Account *objector(const Claim *claim, uint32_t player) {
    const Account *account = account_by_id(claim->sim, player);
    if (!account || account == claim->claimant) {
        return NULL;
    }
    const Claimant *other = account->entity ? claimant_of(account->entity) : NULL;
    const Ban *ban = bans_find(claim->sim, account->name, (IpAddress){0});
    return (ban && !ban->range.bits && !ban->until) ||
                   (other && other->consents_to == claim->claimant->id &&
                    claim->sim->real_tick < other->consents_until_tick)
               ? NULL
               : account;
}

static json_t *refuse_for(const Claim *claim, const Account *other, const char *what) {
    return reply_error("taken",
                       "%s %s there; claim other land, or ask them to type /area consent %s",
                       other->name, what, claim->claimant->name);
}

static bool still_stands(const Sim *sim, const Trace *trace) {
    return trace->item && !trace->removal.by &&
           sim->content->blocks.items[sim_block(sim, trace->cell)].item == trace->item;
}

static bool has_placed_part(const Sim *sim, const HistoryScan *scan, uint32_t player,
                            const Machine *machine) {
    for (const Trace *trace = scan->traces; trace < scan->traces + scan->count; trace++) {
        if (trace->player == player && machine_has_part(machine, trace->cell) &&
            still_stands(sim, trace)) {
            return true;
        }
    }
    return false;
}

static json_t *check_machine(const Claim *claim, const HistoryScan *scan, const Machine *machine) {
    const ProtectedArea *home = NULL;
    bool is_touched = false;
    for (int i = 0; i < machine_box_cells(machine); i++) {
        BlockPos part = machine_box_cell(machine, i);
        if (machine_has_part(machine, part)) {
            const ProtectedArea *area = area_at(claim->sim, part);
            home = area && area->owner != claim->claimant->id ? area : home;
            is_touched |= takes(claim, part);
        }
    }
    if (is_touched && home) {
        return reply_error("taken", "a machine of the area %s reaches into that ground",
                           home->name);
    }
    uint32_t former = container_owner(claim->sim, machine->master);
    const Account *owner = is_touched ? objector(claim, former) : NULL;
    /* Striking what the claimant has built does not make it one's own. */
    return owner && (has_placed_part(claim->sim, scan, former, machine) ||
                     !has_placed_part(claim->sim, scan, claim->claimant->id, machine))
               ? refuse_for(claim, owner, "has a machine")
               : NULL;
}

static json_t *check_containers(const Claim *claim, const HistoryScan *scan, ChunkPos position) {
    const Chunk *chunk = world_chunk(claim->sim->world, position);
    json_t *refusal = NULL;
    for (size_t i = 0; i < chunk->machines.count && !refusal; i++) {
        refusal = check_machine(claim, scan, chunk->machines.items[i]);
    }
    const Map *stations = world_stations(claim->sim->world, position);
    size_t cursor = 0;
    for (const Station *station; !refusal && (station = map_next(stations, &cursor));) {
        BlockPos cell = station->row.position;
        const Account *owner = takes(claim, cell) && !sim_machine_at(claim->sim, cell)
                                   ? objector(claim, container_owner(claim->sim, cell))
                                   : NULL;
        refusal = owner ? refuse_for(claim, owner, "has a container") : NULL;
    }
    return refusal;
}

/* As a village's chest is, or one from before containers had owners. */
static bool is_ownerless_and_in_use(const Sim *sim, BlockPos cell) {
    Container container;
    return container_at(sim, cell, &container) && container.station &&
           !container_owner(sim, cell) && station_row_holds_items(&container.station->row);
}

/* The row since which the claimant has had a build in the ground. */
static int64_t settled_since(const Claim *claim, const HistoryScan *scan) {
    int blocks = 0;
    for (const Trace *trace = scan->traces; trace < scan->traces + scan->count; trace++) {
        if (trace->player == claim->claimant->id && takes(claim, trace->cell) &&
            still_stands(claim->sim, trace) && ++blocks == BUILD_BLOCKS) {
            return trace->row;
        }
    }
    return INT64_MAX;
}

typedef struct {
    bool has_built, has_stored, was_damaged;
} Stake;

/* Of the player whose traces start at `*at`, which it moves past them. It is no damage if staff
 * clear something away, or anyone clears what was put there after the claimant had `settled`. */
static Stake stake_of(const Claim *claim, const HistoryScan *scan, int64_t settled, size_t *at) {
    const Sim *sim = claim->sim;
    uint32_t player = scan->traces[*at].player;
    int near = 0;
    bool is_within = false;
    Stake stake = {0};
    for (; *at < scan->count && scan->traces[*at].player == player; ++*at) {
        const Trace *trace = &scan->traces[*at];
        bool is_taken = takes(claim, trace->cell);
        bool is_damage = trace->removal.by && trace->row < settled &&
                         !account_is_staff(account_by_id(sim, trace->removal.by));
        if (!trace->item && !trace->removal.by) {
            stake.has_stored |= is_taken && is_ownerless_and_in_use(sim, trace->cell);
        } else if ((is_damage || still_stands(sim, trace)) &&
                   (is_taken || player == claim->claimant->id || !claim->grown ||
                    area_at(sim, trace->cell) != claim->grown)) {
            near++;
            is_within |= is_taken;
            stake.has_stored |= is_taken && trace->removal.was_container;
            stake.has_built |= is_taken && !is_damage && sim_machine_at(sim, trace->cell);
            stake.was_damaged |= is_damage;
        }
    }
    stake.has_built |= is_within && near >= BUILD_BLOCKS;
    return stake;
}

/* Or anyone could keep a builder from claiming, by standing in her yard. */
static json_t *check_bystanders(const Claim *claim, bool has_built) {
    EntityList near = {0};
    entities_in(claim->sim, ENTITY_PLAYER, chunks_over(claim->ground), &near);
    json_t *refusal = NULL;
    for (size_t i = 0; i < near.count && !refusal; i++) {
        const Entity *entity = near.items[i];
        Vector feet = entity->motion.feet;
        const Account *other = !entity->is_spectator && takes(claim, cell_containing(feet))
                                   ? objector(claim, entity->id)
                                   : NULL;
        if (other && !(has_built && way_out_exists(claim->sim, feet, claim->ground, NULL))) {
            refusal = refuse_for(claim, other, "is standing");
        }
    }
    ARRAY_FREE(&near);
    return refusal;
}

static json_t *check_animals(const Claim *claim) {
    CreatureList near = {0};
    creatures_in(claim->sim, chunks_over(claim->ground), &near);
    const Account *other = NULL;
    for (size_t i = 0; i < near.count && !other; i++) {
        const Creature *creature = near.items[i];
        if (!kind_does(creature->kind, DOES_SCHEDULE) && takes(claim, creature_cell(creature))) {
            other = objector(claim, creature->state.keeper);
        }
    }
    ARRAY_FREE(&near);
    return other ? refuse_for(claim, other, "keeps animals") : NULL;
}

static json_t *check_paths(const Claim *claim) {
    ProtectedArea claimed = {.ground = claim->ground, .owner = claim->claimant->id};
    AreaList cut_off = claim_cuts_off(claim->sim, &claimed, claim->grown);
    const Account *other = NULL;
    for (size_t i = 0; i < cut_off.count && !other; i++) {
        other = objector(claim, cut_off.items[i]->owner);
    }
    ARRAY_FREE(&cut_off);
    return other
               ? reply_error("not_allowed",
                             "that would close a ring round an area of %s; leave a path %d blocks "
                             "wide, or ask them to type /area consent %s",
                             other->name, PATH_WIDTH, claim->claimant->name)
               : NULL;
}

static json_t *check_claim(const Claim *claim, const HistoryScan *scan) {
    if (scan->failed) {
        return reply_error("unreadable", "it is not known who has built there: %s; ask a moderator",
                           scan->error.message);
    }
    if (claim_closes_ring(claim->sim, claim->ground, claim->grown)) {
        return reply_error("not_allowed",
                           "that would close a ring of areas round other land; leave a path %d "
                           "blocks wide",
                           PATH_WIDTH);
    }
    json_t *refusal = check_paths(claim);
    refusal = refusal ? refusal : check_animals(claim);
    EACH_BETWEEN (ChunkPos, chunk, chunk_of_column(claim->ground.min),
                  chunk_of_column(claim->ground.max)) {
        refusal = refusal ? refusal : check_containers(claim, scan, chunk);
    }
    bool has_built = false;
    int64_t settled = settled_since(claim, scan);
    for (size_t at = 0; at < scan->count && !refusal;) {
        uint32_t player = scan->traces[at].player;
        Stake stake = stake_of(claim, scan, settled, &at);
        const Account *other = stake.has_built || stake.has_stored ? objector(claim, player) : NULL;
        has_built |= stake.has_built && player == claim->claimant->id;
        const char *what = stake.was_damaged ? "has lately had things dug away"
                           : stake.has_built ? "has built"
                                             : "keeps items";
        refusal = other ? refuse_for(claim, other, what) : NULL;
    }
    return refusal ? refusal : check_bystanders(claim, has_built);
}

bool claim_judge(Call *call, Area ground, const ProtectedArea *grown, json_t **refusal) {
    const Sim *sim = call->sim;
    Area land = area_shared(area_grown(ground, MARGIN), area_of_world());
    *refusal = NULL;
    if (call->job) {
        *refusal =
            check_claim(&(Claim){sim, call->caller, ground, grown}, (HistoryScan *)call->job);
        return true;
    }
    if (!call->land.is_held) {
        Entity *entity = call->caller->entity;
        call->progress = (int64_t)commit_ticket(sim); /* the worker reads what is on disk */
        *refusal =
            entity && allowance_spend(&claimant_of(entity)->scans, scan_rate, sim->real_tick, 1)
                ? call_hold_area(call, land)
                : reply_error("too_soon", "you have tried many claims; wait half a minute");
    } else if (commit_failure(sim)) {
        *refusal = reply_error("cannot_save", "nothing was changed: %s", commit_failure(sim));
    } else if (commit_is_done(sim, (uint64_t)call->progress)) {
        HistoryScan *scan = memory_zeroed(1, sizeof *scan);
        scan->land = land;
        scan->now = sim->now;
        call_start_job(call, &scan->job, read_traces);
    }
    return *refusal != NULL;
}
