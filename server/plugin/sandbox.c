#include "server/plugin/sandbox.h"

#include <errno.h>
#include <lualib.h>
#include <setjmp.h>
#include <signal.h>
#include <stdalign.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "protocol/base/list.h"
#include "protocol/base/text.h"

enum { GRACE_MS = 20, TIMER_SIGNAL = SIGVTALRM };

/* Before each of Lua's allocations, so that all can be freed without asking Lua. */
typedef struct {
    alignas(max_align_t) ListLink link;
} Header;

struct Sandbox {
    lua_State *lua;
    void *owner;
    List allocations;
    size_t bytes;
    bool is_broken;
    char place[LUA_IDSIZE + 16]; /* where Lua was last known to be */
};

/* Shared with the signal handler, which runs on the same thread. */
static timer_t timer;
static Sandbox *volatile running;
static volatile sig_atomic_t in_host, expiries;
static sigjmp_buf escape;

void sandbox_enter_host(void) {
    in_host++;
}

void sandbox_leave_host(void) {
    /* The signal may keep landing in the host's work, where it cannot jump. */
    if (--in_host == 0 && running && expiries > 1) {
        siglongjmp(escape, 1);
    }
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

static void on_instruction(lua_State *lua, lua_Debug *unused) {
    (void)unused;
    note_place(lua);
    lua_pushliteral(lua, "out of time");
    lua_error(lua);
}

/* lua_sethook is made for signal handlers. The jump leaves only Lua's own code, which holds no lock
 * and no memory but what the allocator lists. */
static void on_timer(int number) {
    (void)number;
    if (running && expiries++ == 0) {
        lua_sethook(running->lua, on_instruction, LUA_MASKCOUNT,
                    1); /* NOLINT(bugprone-signal-handler) */
    } else if (running && !in_host) {
        siglongjmp(escape, 1); /* NOLINT(bugprone-signal-handler) */
    }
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

void sandboxes_stop(void) {
    (void)timer_delete(timer); /* fails only for a timer that is not there */
}

static void *reallocate(Sandbox *sandbox, Header *old, size_t old_size, size_t size) {
    size_t others = sandbox->bytes - (old ? old_size + sizeof(Header) : 0);
    if (size > old_size &&
        (size >> 20 >= SANDBOX_MEMORY_MIB || (others + size) >> 20 >= SANDBOX_MEMORY_MIB)) {
        return NULL;
    }
    if (old) {
        list_remove(&old->link);
    }
    sandbox->bytes = others + (size ? size + sizeof(Header) : 0);
    if (size == 0) {
        free(old);
        return NULL;
    }
    Header *header = memory_resize(old, sizeof(Header) + size);
    header->link = (ListLink){0};
    list_append(&sandbox->allocations, &header->link);
    return header + 1;
}

static void *allocate(void *context, void *memory, size_t old_size, size_t size) {
    sandbox_enter_host();
    void *result =
        reallocate(context, memory ? (Header *)memory - 1 : NULL, memory ? old_size : 0, size);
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
    while (sandbox->allocations.first) {
        free(list_take_first(&sandbox->allocations));
    }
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

void sandbox_open_libraries(lua_State *lua) {
    static const luaL_Reg libraries[] = {
        {LUA_GNAME, luaopen_base},        {LUA_TABLIBNAME, luaopen_table},
        {LUA_STRLIBNAME, luaopen_string}, {LUA_MATHLIBNAME, luaopen_math},
        {LUA_UTF8LIBNAME, luaopen_utf8},  {LUA_COLIBNAME, luaopen_coroutine}};
    static const char *const unsafe[] = {"dofile", "loadfile", "load", "print", "warn"};
    for (size_t i = 0; i < COUNT_OF(libraries); i++) {
        luaL_requiref(lua, libraries[i].name, libraries[i].func, true);
        lua_pop(lua, 1);
    }
    for (size_t i = 0; i < COUNT_OF(unsafe); i++) {
        lua_pushnil(lua);
        lua_setglobal(lua, unsafe[i]);
    }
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

static int on_error(lua_State *lua) {
    note_place(lua);
    return 1;
}

static int64_t thread_time_us(void) {
    struct timespec now = {0};
    (void)clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now); /* which every Linux has */
    return (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

/* It fails only for arguments that are wrong. */
static void set_timer(int first_ms, int then_ms) {
    struct itimerspec times = {{0, then_ms * 1000000L},
                               {first_ms / 1000, first_ms % 1000 * 1000000L}};
    (void)timer_settime(timer, 0, &times, NULL);
}

static int call_with_timer(Sandbox *sandbox, int budget_ms) {
    if (sigsetjmp(escape, false)) {
        sandbox->is_broken = true;
        return LUA_ERRRUN;
    }
    running = sandbox;
    set_timer(budget_ms, GRACE_MS);
    return lua_pcall(sandbox->lua, 1, 0, 1);
}

bool sandbox_run(Sandbox *sandbox, lua_CFunction body, void *context, int budget_ms,
                 int64_t *spent_us, Error *error) {
    lua_State *lua = sandbox->lua;
    lua_settop(lua, 0);
    lua_pushcfunction(lua, on_error);
    lua_pushcfunction(lua, body);
    lua_pushlightuserdata(lua, context);
    sandbox->place[0] = '\0';
    in_host = expiries = 0;
    int64_t start_us = thread_time_us();
    int status = call_with_timer(sandbox, budget_ms);
    running = NULL;
    set_timer(0, 0);
    *spent_us = thread_time_us() - start_us;
    if (!sandbox->is_broken) {
        lua_sethook(lua, NULL, 0, 0);
    }
    if (expiries) {
        return FAIL(error, "%s: ran for more than %d ms", sandbox->place, budget_ms);
    }
    if (status == LUA_ERRMEM) {
        return FAIL(error, "%s: used more than %d MiB", sandbox->place, SANDBOX_MEMORY_MIB);
    }
    if (status == LUA_OK) {
        return true;
    }
    const char *message =
        lua_type(lua, -1) == LUA_TSTRING ? lua_tostring(lua, -1) : "an error that is not a string";
    bool has_place = strstr(message, ".lua:") || !sandbox->place[0];
    return FAIL(error, "%s%s%s", has_place ? "" : sandbox->place, has_place ? "" : ": ", message);
}
