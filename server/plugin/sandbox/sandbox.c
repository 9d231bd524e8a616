#include "server/plugin/sandbox/sandbox.h"

#include <errno.h>
#include <setjmp.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "base/text.h"
#include "server/plugin/sandbox/heap.h"

enum {
    GRACE_MS = 1000, /* in which any library function that will end has ended */
    TIMER_SIGNAL = SIGVTALRM,
    COROUTINE_HOOK_INSTRUCTIONS = 100,
    REHEARSED_ARGUMENTS_MAX = 4
};

struct Sandbox {
    lua_State *lua;
    void *owner;
    Heap heap;
    bool is_broken, is_raised;
    char place[SANDBOX_PLACE_SIZE]; /* where Lua was last known to be */
    Traceback traceback;
    sigjmp_buf escape;
};

/* Shared with the signal handler, which runs on the same thread. */
static timer_t timer;
static Sandbox *volatile running;
static volatile sig_atomic_t in_host, is_rehearsing;
static atomic_int expiries;
static sigjmp_buf rehearsal_escape;
static int budget_in_force_ms;

/* For rehearsals. It keeps the last text at the bottom of its stack, so that a loop which walks
 * along one does not copy it for each step. */
static Sandbox *spare;
static const char *copied_text; /* NULL once that may have been freed */

/* The jump leaves only Lua's own code, which holds no lock and no memory but what its heap lists.
 */
static void escape_if_overdue(void) {
    if (running && !in_host && expiries > (is_rehearsing ? 0 : 1)) {
        /* NOLINTNEXTLINE(bugprone-signal-handler) */
        siglongjmp(is_rehearsing ? rehearsal_escape : running->escape, 1);
    }
}

void sandbox_enter_host(void) {
    in_host++;
}

void sandbox_leave_host(void) {
    in_host--;
    escape_if_overdue();
}

static void note_place(lua_State *lua) {
    lua_Debug frame;
    for (int level = 0; lua_getstack(lua, level, &frame); level++) {
        if (lua_getinfo(lua, "Sl", &frame) && frame.currentline > 0) {
            text_print(running->place, sizeof running->place, "%s:%d", frame.short_src,
                       frame.currentline);
            return;
        }
    }
}

/* Once the time is up it fails every instruction, so that catching the error is of no use. */
static void on_instruction(lua_State *lua, lua_Debug *unused) {
    (void)unused;
    if (expiries) {
        lua_sethook(lua, on_instruction, LUA_MASKCOUNT, 1);
        note_place(lua);
        lua_pushliteral(lua, "out of time");
        lua_error(lua);
    }
}

bool sandbox_time_is_up(void) {
    return running && expiries;
}

void sandbox_check_time(lua_State *lua) {
    if (running) {
        on_instruction(lua, NULL);
    }
}

/* lua_sethook is made for signal handlers. */
static void on_timer(int number) {
    (void)number;
    if (running && expiries++ == 0) {
        /* NOLINTNEXTLINE(bugprone-signal-handler) */
        lua_sethook(running->lua, on_instruction, LUA_MASKCOUNT, 1);
    }
    escape_if_overdue();
}

bool sandboxes_start(Error *error) {
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = TIMER_SIGNAL};
    event._sigev_un._tid = gettid();
    /* Not deferred, since the jump does not restore the signal mask. */
    struct sigaction action = {.sa_handler = on_timer, .sa_flags = SA_RESTART | SA_NODEFER};
    return (sigaction(TIMER_SIGNAL, &action, NULL) == 0 &&
            timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &timer) == 0) ||
           FAIL(error, "cannot set up the plugins' timer: %s", strerror(errno));
}

static void discard_spare(void) {
    if (spare) {
        sandbox_destroy(spare);
        spare = NULL;
    }
}

void sandboxes_stop(void) {
    discard_spare();
    (void)timer_delete(timer); /* fails only for a timer that is not there */
}

static void *allocate(void *context, void *memory, size_t old_size, size_t size) {
    sandbox_enter_host();
    if (memory && (uintptr_t)copied_text - (uintptr_t)memory < old_size) {
        copied_text = NULL;
    }
    void *result = heap_resize(&((Sandbox *)context)->heap, memory, old_size, size);
    sandbox_leave_host();
    return result;
}

Sandbox *sandbox_create(void *owner) {
    Sandbox *sandbox = NEW(Sandbox);
    sandbox->owner = owner;
    sandbox->lua = memory_checked(lua_newstate(allocate, sandbox));
    return sandbox;
}

void sandbox_destroy(Sandbox *sandbox) {
    copied_text = NULL;
    heap_free(&sandbox->heap);
    free(sandbox);
}

void *sandbox_owner(lua_State *lua) {
    void *sandbox;
    lua_getallocf(lua, &sandbox);
    return ((Sandbox *)sandbox)->owner;
}

bool sandbox_is_broken(const Sandbox *sandbox) {
    return sandbox->is_broken;
}

static const char *error_text(lua_State *lua) {
    return lua_type(lua, -1) == LUA_TSTRING ? lua_tostring(lua, -1)
                                            : "an error that is not a string";
}

const char *sandbox_failure_place(const Sandbox *sandbox) {
    return sandbox->place;
}

bool sandbox_failure_is_raised(const Sandbox *sandbox) {
    return sandbox->is_raised;
}

Traceback *sandbox_traceback(Sandbox *sandbox) {
    return &sandbox->traceback;
}

size_t sandbox_memory(const Sandbox *sandbox) {
    return sandbox->heap.bytes;
}

void sandbox_note_error(lua_State *thread, lua_State *holder) {
    sandbox_enter_host();
    traceback_add(&running->traceback, thread, error_text(holder));
    sandbox_leave_host();
}

void sandbox_call(lua_State *lua, int arguments, int results) {
    lua_Debug function;
    lua_pushvalue(lua, -arguments - 1);
    if (lua_getinfo(lua, ">S", &function)) {
        text_print(running->place, sizeof running->place, "%s:%d", function.short_src,
                   function.linedefined > 0 ? function.linedefined : 1);
    }
    lua_call(lua, arguments, results);
}

/* The timer knows only the main thread, so a coroutine has a hook all the time. It inherits it. */
int sandbox_make_coroutine(lua_State *lua, lua_CFunction make) {
    lua_Hook own = lua_gethook(lua);
    lua_sethook(lua, on_instruction, LUA_MASKCOUNT, COROUTINE_HOOK_INSTRUCTIONS);
    int results = make(lua);
    lua_sethook(lua, own, LUA_MASKCOUNT, COROUTINE_HOOK_INSTRUCTIONS);
    on_instruction(lua, NULL); /* in case that has undone the timer's work */
    return results;
}

/* What cannot be copied becomes an empty string: it is only ever a replacement for gsub. */
static void push_copy(lua_State *to, lua_State *from, int index) {
    int is_integer;
    size_t size = 0;
    const char *text =
        lua_type(from, index) == LUA_TSTRING ? lua_tolstring(from, index, &size) : "";
    lua_Integer integer = lua_tointegerx(from, index, &is_integer);
    if (!lua_toboolean(from, index)) {
        lua_pushnil(to);
    } else if (is_integer && size == 0) {
        lua_pushinteger(to, integer);
    } else {
        lua_pushlstring(to, text, size);
    }
}

/* Takes the function, the plugin's state and the text that was kept. Returns the text to keep. */
static int rehearse(lua_State *lua) {
    lua_State *real = lua_touserdata(lua, 2);
    if (copied_text != lua_tostring(real, 1)) {
        lua_settop(lua, 2);
        push_copy(lua, real, 1);
    }
    lua_pushvalue(lua, 1);
    lua_pushvalue(lua, 3);
    for (int index = 2; index <= REHEARSED_ARGUMENTS_MAX; index++) {
        push_copy(lua, real, index);
    }
    lua_call(lua, REHEARSED_ARGUMENTS_MAX, 1);
    for (bool has_more = lua_isfunction(lua, -1); has_more; lua_pop(lua, 1)) {
        lua_pushvalue(lua, -1);
        lua_call(lua, 0, 1);
        has_more = !lua_isnil(lua, -1);
    }
    lua_settop(lua, 3);
    return 1;
}

void sandbox_rehearse(lua_State *lua, lua_CFunction function) {
    if (sigsetjmp(rehearsal_escape, false)) {
        is_rehearsing = false;
        sandbox_enter_host();
        discard_spare();
        sandbox_leave_host();
        on_instruction(lua, NULL);
        return;
    }
    sandbox_enter_host();
    spare = spare ? spare : sandbox_create(NULL);
    is_rehearsing = true;
    sandbox_leave_host();
    lua_settop(spare->lua, 1);
    lua_pushcfunction(spare->lua, rehearse);
    lua_pushcfunction(spare->lua, function);
    lua_pushlightuserdata(spare->lua, lua);
    lua_rotate(spare->lua, 1, -1);
    /* Any error will come again in the real call. */
    copied_text = lua_pcall(spare->lua, 3, 1, 0) == LUA_OK ? lua_tostring(lua, 1) : NULL;
    is_rehearsing = false;
}

static int on_error(lua_State *lua) {
    note_place(lua);
    sandbox_note_error(lua, lua);
    return 1;
}

int64_t thread_time_us(void) {
    struct timespec now = {0};
    (void)clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now); /* which every Linux has */
    return (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

/* It fails only for arguments that are wrong. */
static void set_timer(int first_ms, int then_ms) {
    struct itimerspec times = {{then_ms / 1000, then_ms % 1000 * 1000000L},
                               {first_ms / 1000, first_ms % 1000 * 1000000L}};
    (void)timer_settime(timer, 0, &times, NULL);
}

/* For a state that takes over the thread, or gets it back, after the timer's signal. */
static void make_running(Sandbox *sandbox) {
    running = sandbox;
#ifdef __SANITIZE_THREAD__ /* which holds a signal back until, say, the hook reads an atomic */
    if (sandbox) {
        lua_sethook(sandbox->lua, on_instruction, LUA_MASKCOUNT, COROUTINE_HOOK_INSTRUCTIONS);
    }
#endif
    if (sandbox && expiries) {
        lua_sethook(sandbox->lua, on_instruction, LUA_MASKCOUNT, 1);
    }
}

static int call_with_timer(Sandbox *sandbox, int budget_ms) {
    if (sigsetjmp(sandbox->escape, false)) {
        in_host = 1;
        expiries = 1; /* whoever called it has a second of its own to give up */
        sandbox->is_broken = true;
        return LUA_ERRRUN;
    }
    if (!running) {
        expiries = 0;
        budget_in_force_ms = budget_ms;
        set_timer(budget_ms, GRACE_MS);
    }
    make_running(sandbox);
    in_host = 0;
    /* A heap that is more than half in use fills before Lua would start a regular collection. Those
     * that a full heap forces leave whatever has a finalizer, as the remains of buffers do. */
    if (sandbox->heap.was_full) {
        sandbox->heap.was_full = false;
        lua_gc(sandbox->lua, LUA_GCSTEP, 0);
    }
    int status = lua_pcall(sandbox->lua, 1, 0, 1);
    in_host = 1;
    return status;
}

static bool judge(Sandbox *sandbox, int status, Error *error) {
    sandbox->is_raised = !expiries && status != LUA_ERRMEM;
    if (expiries) {
        return FAIL(error, "%s: ran for more than %d ms", sandbox->place, budget_in_force_ms);
    }
    if (status == LUA_ERRMEM) {
        traceback_clear(&sandbox->traceback); /* Lua calls no handler for it */
        return FAIL(error, "%s: used more than %d MiB", sandbox->place, HEAP_MIB);
    }
    if (status == LUA_OK) {
        return true;
    }
    const char *message = error_text(sandbox->lua);
    bool has_place = strcasestr(message, ".lua:") || !sandbox->place[0];
    return FAIL(error, "%s%s%s", has_place ? "" : sandbox->place, has_place ? "" : ": ", message);
}

bool sandbox_run(Sandbox *sandbox, lua_CFunction body, void *context, int budget_ms,
                 int64_t *spent_us, Error *error) {
    lua_State *lua = sandbox->lua;
    Sandbox *outer = running;
    int outer_in_host = in_host++;
    lua_settop(lua, 0);
    lua_pushcfunction(lua, on_error);
    lua_pushcfunction(lua, body);
    lua_pushlightuserdata(lua, context);
    sandbox->place[0] = '\0';
    traceback_clear(&sandbox->traceback);
    int64_t start_us = thread_time_us();
    int status = call_with_timer(sandbox, budget_ms);
    make_running(outer);
    if (!outer) {
        set_timer(0, 0);
    }
    *spent_us = thread_time_us() - start_us;
    if (!sandbox->is_broken) {
        lua_sethook(lua, NULL, 0, 0);
    }
    bool succeeded = judge(sandbox, status, error);
    in_host = outer_in_host;
    return succeeded;
}
