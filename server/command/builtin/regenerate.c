/* The command that returns chunks to untouched land, and its part of `undo`. Both go a chunk at a
 * time, and each chunk commits with its row of losses and with the count of those that are done. */
#include "server/command/builtin/regenerate.h"

#include "server/access/areas.h"
#include "server/access/history.h"
#include "server/command/arguments.h"
#include "server/game/regeneration.h"
#include "server/game/rollback/rollback.h"
#include "server/sim/commits.h"
#include "server/sim/key_values.h"
#include "server/sim/ticking.h"

enum { KEPT_MAX = 8, CHUNK_COST_IN_CELLS = 2048, AREAS_NAMED_MAX = 20 };
#define NUMBER_END ((int64_t)1 << 52) /* so that its rows' ids fit */

/* The option "regenerations" has a list of these, oldest first. */
typedef struct {
    int64_t number;
    ChunkRect chunks;
    int64_t rollback; /* the one that there was to undo when it began, or 0 */
    int done; /* of them, row by row. Undoing goes backwards, so a machine comes back whole */
} Regeneration;

typedef struct {
    CommandJob job;
    Regeneration at;
    bool is_preview, has_result;
    Chunk *natural;
    ChunkLoss loss;
    bool is_readable, is_sound; /* the file, and the row */
    Error error;

    int64_t chunks, blocks, containers, machines, items, unreadable;
    Conflicts conflicts;
} Task;

static json_t *kept_list(const Sim *sim) {
    return json_object_get(kv_option(sim, "regenerations"), "list");
}

static bool is_possible(Regeneration it) {
    ChunkPos low = it.chunks.low, high = it.chunks.high;
    return it.number > 0 && it.number < NUMBER_END && chunk_in_world(low) && chunk_in_world(high) &&
           low.x <= high.x && low.z <= high.z && chunk_distance(low, high) < BOX_CHUNKS_MAX &&
           it.done > 0 && it.done <= chunk_rect_count(it.chunks);
}

/* Zeroed if there is none, or it makes no sense. */
static Regeneration regeneration_of(json_t *kept) {
    json_int_t number = 0, rollback = 0;
    ChunkRect rect = {0};
    int done = 0;
    bool is_read = kept && json_unpack(kept, "[IiiiiIi]", &number, &rect.low.x, &rect.low.z,
                                       &rect.high.x, &rect.high.z, &rollback, &done) == 0;
    Regeneration it = {number, rect, rollback, done};
    return is_read && is_possible(it) ? it : (Regeneration){0};
}

static Regeneration newest(const Sim *sim) {
    return regeneration_of(json_array_get(kept_list(sim), json_array_size(kept_list(sim)) - 1));
}

bool land_is_busy(const Shell *shell) {
    return shell->is_regenerating || rollback_is_under_way(shell->sim);
}

int64_t regeneration_to_undo(const Sim *sim) {
    int64_t rollback = rollback_to_undo(sim);
    return !rollback || rollback == newest(sim).rollback ? newest(sim).number : 0;
}

static int64_t row_id(int64_t number, int index) {
    return number * BOX_CHUNKS_MAX + index;
}

/* As the newest, or not at all if nothing of it is done. */
static void keep(Sim *sim, Regeneration it) {
    json_t *list = json_array(), *kept = kept_list(sim);
    size_t others = json_array_size(kept) - (newest(sim).number == it.number);
    for (size_t i = others >= KEPT_MAX ? others - KEPT_MAX + 1 : 0; i < others; i++) {
        reply_append(list, json_incref(json_array_get(kept, i)));
    }
    if (it.done) {
        reply_append(list, json_pack("[IiiiiIi]", (json_int_t)it.number, it.chunks.low.x,
                                     it.chunks.low.z, it.chunks.high.x, it.chunks.high.z,
                                     (json_int_t)it.rollback, it.done));
    }
    regenerated_rows_remove(commit_rows(sim), 0,
                            row_id(regeneration_of(json_array_get(list, 0)).number, -1));
    kv_set_option(sim, "regenerations", json_pack("{s:o}", "list", list));
}

/* No rollback's number is as high. */
static int64_t history_mark(const Regeneration *it) {
    return ((int64_t)1 << 60) + it->number;
}

static ChunkPos chunk_at(ChunkRect rect, int index) {
    int width = rect.high.x - rect.low.x + 1;
    return (ChunkPos){rect.low.x + index % width, rect.low.z + index / width};
}

/* A preview meets a machine in each chunk that it reaches into. */
static bool is_met_first(const Task *task, const Machine *machine, ChunkPos position) {
    ChunkPos corner = chunk_containing(machine->corner), low = task->at.chunks.low;
    return !task->is_preview ||
           chunk_same(position, (ChunkPos){MAX_OF(corner.x, low.x), MAX_OF(corner.z, low.z)});
}

static void count_loss(Call *call, Task *task, ChunkPos position) {
    const ChunkLoss *loss = &task->loss;
    int64_t blocks = 0;
    ARRAY_EACH (i, &loss->runs) {
        blocks += loss->runs.items[i].last - loss->runs.items[i].first + 1;
    }
    ARRAY_EACH (i, &loss->stations) {
        const LostStation *lost = &loss->stations.items[i];
        if (lost->machine && !is_met_first(task, lost->machine, position)) {
            continue;
        }
        *(lost->machine ? &task->machines : &task->containers) += 1;
        for (int slot = 0; slot < lost->row.slot_count; slot++) {
            task->items += lost->row.slots[slot].count;
        }
    }
    ARRAY_EACH (i, &loss->rest->drops) {
        task->items += loss->rest->drops.items[i].count;
    }
    task->chunks++;
    task->blocks += blocks;
    call->shell->cell_allowance -= CHUNK_COST_IN_CELLS + (task->is_preview ? 0 : blocks);
}

static json_t *areas_in(const Sim *sim, Area ground, int *count) {
    const char *names[AREAS_NAMED_MAX];
    ARRAY_EACH (i, areas_all(sim)) {
        const ProtectedArea *area = areas_all(sim)->items[i];
        if (areas_overlap(area->ground, ground) && (*count)++ < AREAS_NAMED_MAX) {
            names[*count - 1] = area->name;
        }
    }
    return reply_names(names, (size_t)MIN_OF(*count, AREAS_NAMED_MAX));
}

static json_t *report(const Sim *sim, const Task *task) {
    Area ground = area_of_chunks(task->at.chunks.low, task->at.chunks.high);
    int areas = 0;
    json_t *names = areas_in(sim, ground, &areas);
    return reply_ok("{s:[i,i],s:[i,i],s:I,s:I,s:I,s:I,s:I,s:i,s:o,s:b}", "from", ground.min.x,
                    ground.min.z, "to", ground.max.x, ground.max.z, "chunks",
                    (json_int_t)task->chunks, "blocks", (json_int_t)task->blocks, "containers",
                    (json_int_t)task->containers, "machines", (json_int_t)task->machines, "items",
                    (json_int_t)task->items, "areas", areas, "area_names", names, "preview",
                    task->is_preview);
}

/* Meanwhile water and machines rest, or they would stir the chunks that are done. */
static void set_under_way(Call *call, const Task *task, bool is_under_way) {
    if (!task->is_preview) {
        call->shell->is_regenerating = is_under_way;
        ticking_pause(call->sim, is_under_way);
    }
}

/* Once the chunks are loaded. Gives the call its task, or returns the refusal. */
static json_t *begin(Call *call, Task task) {
    ChunkRect round = chunk_rect_grown(task.at.chunks, 1, 1);
    for (int i = 0; i < chunk_rect_count(round); i++) {
        ChunkPos position = chunk_at(round, i);
        if (world_is_set_aside(call->sim->world, position)) {
            return reply_error("unreadable", "chunk %d,%d, next to these, is damaged", position.x,
                               position.z);
        }
    }
    if (!task.is_preview && land_is_busy(call->shell)) {
        return reply_error("busy", "a rollback, a regeneration or an undo is under way");
    }
    set_under_way(call, &task, true);
    task.job.finished = true;
    call->job = memory_copy(&task, sizeof task);
    return NULL;
}

/* Returns `reply`, which ends the task unless it is NULL. */
static json_t *conclude(Call *call, const Task *task, json_t *reply) {
    set_under_way(call, task, !reply);
    return reply;
}

static json_t *check_may_go_on(const Call *call, const Task *task) {
    const char *failure = task->is_preview ? NULL : commit_failure(call->sim);
    const char *code = failure                   ? "cannot_save"
                       : call->is_cancelled      ? "cancelled"
                       : call->shell->is_closing ? "stopping"
                                                 : NULL;
    const char *why = failure              ? failure
                      : call->is_cancelled ? "it was cancelled"
                                           : "the server is stopping";
    return code
               ? reply_error(code, "it was cut short after %d chunks%s: %s", (int)task->chunks,
                             task->is_preview || !task->chunks ? "" : ", and undo still works", why)
               : NULL;
}

static void generate(Job *job, Worker *worker) {
    Task *task = (Task *)job;
    task->natural =
        generate_chunk(worker->setup->generator, chunk_at(task->at.chunks, task->at.done));
}

static void regenerate_next(Call *call, Task *task) {
    Sim *sim = call->sim;
    Regeneration *it = &task->at;
    ChunkPos position = chunk_at(it->chunks, it->done++);
    task->loss = regeneration_survey(sim, position, task->natural);
    count_loss(call, task, position);
    if (!task->is_preview) {
        regeneration_apply(sim, call_cause(call), it->chunks, position, &task->loss);
        regenerated_row_put(commit_rows(sim), row_id(it->number, it->done - 1), &task->loss);
        history_close_rows(sim);
        history_rows_remark_chunk(commit_rows(sim), position, 0, history_mark(it));
        keep(sim, *it);
    }
    chunk_loss_free(&task->loss);
    chunk_release(task->natural);
}

static json_t *run_regenerate(Call *call) {
    Task *task = (Task *)call->job;
    if (!task) {
        Column a = call->values[0].column, b = call->values[1].column;
        BlockPos first = {a.x, 0, a.z}, last = {b.x, 0, b.z};
        int64_t number = MAX_OF(newest(call->sim).number, (int64_t)call->sim->tick) + 1;
        call_allow_cancel(call);
        return !call->land.is_held ? call_hold_box(call, first, last)
                                   : begin(call, (Task){.at = {number,
                                                               {call->land.low, call->land.high},
                                                               rollback_to_undo(call->sim)},
                                                        .is_preview = call->values[2].is_given});
    }
    if (task->has_result) {
        task->has_result = false;
        regenerate_next(call, task);
    }
    json_t *reply = task->at.done == chunk_rect_count(task->at.chunks)
                        ? report(call->sim, task)
                        : check_may_go_on(call, task);
    if (!reply && call->shell->cell_allowance > 0) {
        task->has_result = true;
        call_start_job(call, &task->job, generate);
    }
    return conclude(call, task, reply);
}

static void read_loss(Job *job, Worker *worker) {
    Task *task = (Task *)job;
    const Content *content = &worker->setup->content;
    Database *reader = worker_reader(worker, &task->error);
    if (reader) {
        database_begin(reader);
        task->is_sound = regenerated_row_read(
            reader, row_id(task->at.number, task->at.done - 1),
            (IdCounts){content->blocks.count, content->items.count}, &task->loss);
    }
    task->is_readable = reader && database_end(reader, &task->error);
}

static void undo_next(Call *call, Task *task) {
    Sim *sim = call->sim;
    Regeneration *it = &task->at;
    ChunkPos position = chunk_at(it->chunks, --it->done);
    int64_t id = row_id(it->number, it->done);
    if (task->is_sound) {
        count_loss(call, task, position);
        regeneration_undo(sim, call_cause(call), it->chunks, position, &task->loss,
                          &task->conflicts);
        history_rows_remark_chunk(commit_rows(sim), position, history_mark(it), 0);
    } else {
        task->unreadable++;
        damage_report(world_damage(sim->world),
                      "what chunk %d,%d held is damaged or gone, so it stays regenerated",
                      position.x, position.z);
    }
    regenerated_rows_remove(commit_rows(sim), id, id);
    keep(sim, *it);
}

static json_t *report_undo(const Sim *sim, const Task *task) {
    json_t *reply = report(sim, task);
    reply_put(reply, "regeneration", json_true());
    reply_put(reply, "overwritten", json_integer(task->conflicts.overwritten));
    reply_put(reply, "spilled", json_integer(task->conflicts.spilled));
    reply_put(reply, "unreadable", json_integer(task->unreadable));
    return reply;
}

/* `changed` is the number of the one whose chunks are held. */
static json_t *run_undo(Call *call) {
    Sim *sim = call->sim;
    Task *task = (Task *)call->job;
    if (!task) {
        call->progress = (int64_t)commit_ticket(sim); /* the rows are read from the disk */
        return regeneration_to_undo(sim) && call->changed == newest(sim).number
                   ? begin(call, (Task){.at = newest(sim)})
                   : reply_error("busy", "a rollback, a regeneration or an undo came in between");
    }
    json_t *reply = NULL;
    if (task->has_result) {
        task->has_result = false;
        if (task->is_readable) {
            undo_next(call, task);
        } else {
            reply = reply_error("unreadable", "%s", task->error.message);
        }
        chunk_loss_free(&task->loss);
    }
    reply = reply                ? reply
            : task->at.done == 0 ? report_undo(sim, task)
                                 : check_may_go_on(call, task);
    if (!reply && call->shell->cell_allowance > 0 &&
        commit_is_done(sim, (uint64_t)call->progress)) {
        task->has_result = true;
        call_start_job(call, &task->job, read_loss);
    }
    return conclude(call, task, reply);
}

/* clang-format off */
static const Command undo_command = {"undo", ROLE_ADMIN, COMMAND_SAVES, run_undo,
    .says = "Undid the regeneration of {chunks:chunk}, from {from} to {to}, and put back "
            "{blocks:block}, {containers:container}, {machines:machine} and {items:item}."
            "[\nReplaced {overwritten:block} that had been changed since.]"
            "[\nThe items of {spilled:container} are on the ground.]"
            "[\nThe record of {unreadable:chunk} is damaged, so that land stays regenerated.]"};

const Command regenerate_commands[] = {
    {"regenerate", ROLE_ADMIN, COMMAND_SAVES, run_regenerate,
     "Return chunks to untouched land", "regenerate 100 -40 180 20 preview",
     {{"X0 Z0", &column_argument}, {"X1 Z1", &column_argument}, {"preview", &flag_argument, true}},
     .says = "[{?preview}This would regenerate|Regenerated] {chunks:chunk}, from {from} to {to}, "
             "[{?preview}and destroy|and destroyed] {blocks:changed block}, {containers:container}, "
             "{machines:machine} and {items:item}.[\nThat land is in {areas:area}: {area_names}.]"
             "[{?preview}|\nType undo to take it back.]"},
    {0},
};
/* clang-format on */

json_t *undo_regeneration(Call *call) {
    if (call_role(call) < undo_command.role) {
        return reply_error("not_allowed",
                           "the last to undo is a regeneration, which needs the role admin");
    }
    Regeneration last = newest(call->sim);
    Area ground = area_of_chunks(last.chunks.low, last.chunks.high);
    call->command = &undo_command;
    call->changed = last.number;
    call_allow_cancel(call);
    return call_hold_area(call, ground);
}
