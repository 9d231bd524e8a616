/* The Lua functions that read and set boxes of blocks. Each plugin has a queue of such tasks, which
 * spend what commands leave of the tick's allowance of cells. */
#include "server/plugin/api/world/definitions.h"
#include "server/plugin/api/world/volumes.h"
#include "server/plugin/callbacks.h"
#include "server/sim/commits.h"

enum {
    TASKS_MAX = 1024,
    COPIED_CELLS_MAX = 2 * BOX_CELLS_MAX, /* of the volumes that wait to be written */
    HELD_CHUNKS_MAX = 1024,               /* past it, the next task waits for callbacks to run */
    TASK_COST_IN_CELLS = 64,
};

typedef enum { TASK_FILL, TASK_WRITE, TASK_READ } TaskKind;

typedef struct {
    ListLink link;
    TaskKind kind;
    BoxWork work;
    BlockId block;
    Volume volume; /* for writing, a copy; for reading, the cells are the plugin's */
    LandHold land; /* until the callback has run, so that it finds the land loaded */
    bool is_loaded, has_failed, is_heard;
    uint64_t ticket;
    Callback callback;
} Task;

typedef struct {
    /* A task goes through these in turn: it works, waits for the disk, and for its callback. */
    List waiting, saving, answered;
    size_t count, copied_cells;
    int64_t chunks_held;
    bool wants_cells;
    uint64_t served_tick;
} Tasks;

extern const ApiPart bulk_api;

static Tasks *tasks_of(const Plugin *plugin) {
    return plugin_state(plugin, &bulk_api);
}

static Task *first_of(const List *list) {
    return list->first ? LIST_OWNER(list->first, Task, link) : NULL;
}

static size_t copied_cells(const Task *task) {
    return task->kind == TASK_WRITE ? structure_volume(task->volume.size) : 0;
}

/* Its upvalues are the task, the plugin's function, and the volume of a read. */
static int call_back(lua_State *lua) {
    Task *task = lua_touserdata(lua, lua_upvalueindex(1));
    task->is_heard = true;
    if (task->kind == TASK_READ && !task->has_failed) {
        lua_copy(lua, lua_upvalueindex(3), 1);
    }
    lua_pushvalue(lua, lua_upvalueindex(2));
    lua_insert(lua, 1);
    sandbox_call(lua, lua_gettop(lua) - 1, 0);
    return 0;
}

static const char *add_task(Tasks *tasks, const Task *wanted, Task **task) {
    if (tasks->count == TASKS_MAX ||
        tasks->copied_cells + copied_cells(wanted) > COPIED_CELLS_MAX) {
        return "too much work on blocks is waiting; ask again from a callback";
    }
    *task = memory_copy(wanted, sizeof *wanted);
    (*task)->land = land_of_box(wanted->work.low, wanted->work.high,
                                wanted->kind == TASK_READ ? NEED_CHUNK : NEED_AREA);
    if (wanted->kind == TASK_WRITE) {
        (*task)->volume.cells =
            memory_copy(wanted->volume.cells, copied_cells(wanted) * sizeof(uint16_t));
    }
    list_append(&tasks->waiting, &(*task)->link);
    tasks->count++;
    tasks->copied_cells += copied_cells(wanted);
    return NULL;
}

/* The callback is at that index, and after it, at the top, is the volume of a read. */
static int queue(lua_State *lua, Task wanted, int index) {
    lua_settop(lua, index + 1);
    if (!lua_isnil(lua, index)) {
        luaL_checktype(lua, index, LUA_TFUNCTION);
        lua_pushnil(lua);
        lua_insert(lua, index);
        lua_pushcclosure(lua, call_back, 3);
        wanted.callback = callback_keep(lua, index);
    }
    Task *task = NULL;
    sandbox_enter_host();
    const char *fault = add_task(tasks_of(plugin_of(lua)), &wanted, &task);
    if (fault) {
        callback_drop(plugin_of(lua), wanted.callback);
    }
    sandbox_leave_host();
    if (wanted.callback.function) {
        lua_pushlightuserdata(lua, task);
        lua_setupvalue(lua, index, 1);
    }
    return fault ? refuse(lua, fault) : succeed(lua);
}

static const char *plan_box(BlockPos first, BlockPos last, BoxWork *work, Error *error) {
    *work = (BoxWork){{BY_MOD}, block_lowest(first, last), block_highest(first, last)};
    return land_check_size(first, last, error) ? NULL : error->message;
}

static const char *take_box(lua_State *lua, BoxWork *work, Error *error) {
    BlockPos first, last;
    const char *fault = take_cell(lua, 1, &first);
    fault = fault ? fault : take_cell(lua, 4, &last);
    return fault ? fault : plan_box(first, last, work, error);
}

static int fill(lua_State *lua) {
    Task task = {.kind = TASK_FILL};
    Error error;
    const char *fault = take_block(lua, 7, &task.block);
    fault = fault ? fault : take_box(lua, &task.work, &error);
    return fault ? refuse(lua, fault) : queue(lua, task, 8);
}

static int read_blocks(lua_State *lua) {
    Task task = {.kind = TASK_READ};
    Error error;
    const char *fault = take_box(lua, &task.work, &error);
    luaL_checktype(lua, 7, LUA_TFUNCTION);
    if (fault) {
        return refuse(lua, fault);
    }
    lua_settop(lua, 7);
    task.volume = *volume_push(
        lua, block_plus(block_minus(task.work.high, task.work.low), (BlockPos){1, 1, 1}));
    return queue(lua, task, 7);
}

static int write_blocks(lua_State *lua) {
    Task task = {.kind = TASK_WRITE, .volume = *volume_at(lua, 4)};
    BlockPos low = {0};
    Error error;
    const char *fault = take_cell(lua, 1, &low);
    if (fault) {
        return refuse(lua, fault);
    }
    BlockPos high = block_minus(block_plus(low, task.volume.size), (BlockPos){1, 1, 1});
    fault = block_in_world(high) ? plan_box(low, high, &task.work, &error)
                                 : "it would reach outside the world";
    return fault ? refuse(lua, fault) : queue(lua, task, 5);
}

static void free_task(Plugin *plugin, Task *task) {
    Tasks *tasks = tasks_of(plugin);
    tasks->count--;
    tasks->copied_cells -= copied_cells(task);
    tasks->chunks_held -= task->land.is_held ? land_chunk_count(&task->land) : 0;
    land_release(plugin->plugins->sim->world, &task->land);
    list_remove(&task->link);
    free(task->kind == TASK_WRITE ? task->volume.cells : NULL);
    free(task);
}

static void drop_all(Plugin *plugin) {
    Tasks *tasks = tasks_of(plugin);
    List *lists[] = {&tasks->waiting, &tasks->saving, &tasks->answered};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        while (lists[i]->first) {
            free_task(plugin, LIST_OWNER(list_take_first(lists[i]), Task, link));
        }
    }
    tasks->wants_cells = false;
}

/* Plugins take turns, a tick each. */
static bool has_turn(const Plugin *plugin) {
    ARRAY_EACH (i, &plugin->plugins->all) {
        const Tasks *others = tasks_of(plugin->plugins->all.items[i]);
        if (others->wants_cells && others->served_tick < tasks_of(plugin)->served_tick) {
            return false;
        }
    }
    return plugin->plugins->shell->cell_allowance > 0;
}

/* Returns whether the task is over. While saving fails, an edit waits where it is. */
static bool work_on(Plugin *plugin, Tasks *tasks, Task *task) {
    Sim *sim = plugin->plugins->sim;
    if (!task->land.is_held && tasks->chunks_held < HELD_CHUNKS_MAX) {
        land_hold(sim->world, &task->land);
        tasks->chunks_held += land_chunk_count(&task->land);
    }
    if (task->land.is_held && !task->is_loaded) {
        Error unused; /* the log has it */
        LandState state = land_state(sim->world, &task->land, &unused);
        task->is_loaded = state == LAND_LOADED;
        task->has_failed = state == LAND_UNREADABLE;
    }
    tasks->wants_cells = task->is_loaded && (task->kind == TASK_READ || !commit_failure(sim));
    if (!tasks->wants_cells || !has_turn(plugin)) {
        return task->has_failed;
    }
    int64_t *allowance = &plugin->plugins->shell->cell_allowance;
    int64_t start_us = thread_time_us();
    bool is_done =
        task->kind == TASK_FILL    ? box_fill(sim, &task->work, task->block, NULL, allowance)
        : task->kind == TASK_WRITE ? box_write(sim, &task->work, &task->volume, allowance)
                                   : box_read(sim, &task->work, &task->volume, allowance);
    plugin_count_time(plugin, thread_time_us() - start_us);
    *allowance -= TASK_COST_IN_CELLS;
    tasks->served_tick = *allowance > 0 ? tasks->served_tick : sim->real_tick;
    tasks->wants_cells = !is_done;
    task->ticket = task->kind == TASK_READ ? 0 : commit_ticket(sim);
    return is_done;
}

static void advance(Plugin *plugin) {
    Tasks *tasks = tasks_of(plugin);
    if (!plugin->sandbox) {
        drop_all(plugin);
    }
    for (ListLink *link = tasks->answered.first, *next; link; link = next) {
        next = link->next;
        /* With none waiting, a callback that was not heard has failed to start. */
        if (LIST_OWNER(link, Task, link)->is_heard || !plugin->results.count) {
            free_task(plugin, LIST_OWNER(link, Task, link));
        }
    }
    for (Task *task; (task = first_of(&tasks->waiting)) && work_on(plugin, tasks, task);) {
        list_append(&tasks->saving, &task->link);
    }
    for (Task *task;
         (task = first_of(&tasks->saving)) && commit_is_done(plugin->plugins->sim, task->ticket);) {
        callback_answer(plugin, task->callback,
                        task->has_failed ? json_pack("[n,s]", LAND_IS_DAMAGED)
                                         : json_pack("[I]", (json_int_t)task->work.changed));
        task->is_heard = !task->callback.function;
        list_append(&tasks->answered, &task->link);
    }
}

#define BOX "x0: number; y0: number; z0: number; x1: number; y1: number; z1: number"
#define EDITED "callback?: fun(changed: integer?, reason: string?)"

static const ApiFunction functions[] = {
    {"fill", fill, API_ACTS, BOX "; block: string; " EDITED, API_DONE,
     "Sets every block of a box, soon. The callback comes once that is on disk."},
    {"read_blocks", read_blocks, API_READS,
     BOX "; callback: fun(volume: hamlet.Volume?, reason: string?)", API_DONE,
     "Reads a box into a volume, soon."},
    {"write_blocks", write_blocks, API_ACTS, API_CELL "; volume: hamlet.Volume; " EDITED, API_DONE,
     "Sets a volume with its lowest north-west corner there, soon. Unset cells change nothing."},
    {0}};

const ApiPart bulk_api = {functions, .state_size = sizeof(Tasks), .pass = advance,
                          .stop = drop_all};
