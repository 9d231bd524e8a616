/* One Lua state with no way out, and budgets of time and memory that nothing inside can get round.
 * Use from the loop thread alone.
 *
 * Time is the thread's own CPU time, kept by a timer. When it runs out, a hook raises an error, and
 * the state lives on. If the call is still running a second later, as in a finalizer, where Lua
 * calls no hook, the timer's signal jumps out of it, and the state is abandoned. */
#pragma once

#include "server/content/mods/mod.h"
#include <lauxlib.h>
#include <lua.h>

#include "base/bytes.h"
#include "base/error.h"
#include "server/plugin/sandbox/traceback.h"

typedef struct Sandbox Sandbox;

enum { SANDBOX_PLACE_SIZE = LUA_IDSIZE + 16 };

/* Sets up the timer, once for the calling thread. */
bool sandboxes_start(Error *error);
void sandboxes_stop(void);

Sandbox *sandbox_create(void *owner);
/* It runs no Lua code, finalizers included. */
void sandbox_destroy(Sandbox *sandbox);
void *sandbox_owner(lua_State *lua);
/* Whether a call had to be abandoned. It can then only be destroyed. */
bool sandbox_is_broken(const Sandbox *sandbox);

/* Runs `body` in protected mode, with `context` as a light userdata at index 1. The error begins
 * with a file and a line wherever Lua code was running. Sets *spent_us.
 * Within the host's work for another sandbox's call, it has what is left of that call's time. */
bool sandbox_run(Sandbox *sandbox, lua_CFunction body, void *context, int budget_ms,
                 int64_t *spent_us, Error *error);
/* After a failure: its "FILE:LINE", and whether Lua code had a say in the error's words. */
const char *sandbox_failure_place(const Sandbox *sandbox);
bool sandbox_failure_is_raised(const Sandbox *sandbox);
Traceback *sandbox_traceback(Sandbox *sandbox);
size_t sandbox_memory(const Sandbox *sandbox);
/* The clock by which calls are measured. */
int64_t thread_time_us(void);

/* For bodies. Calls the function below the arguments, and remembers where it is defined, for an
 * error that has no line of its own. */
void sandbox_call(lua_State *lua, int arguments, int results);

/* Goes before a call of one of Lua's string functions, which no hook can interrupt. It makes that
 * call first in a spare state, which can be abandoned, and raises the error if the time runs out.
 * The first argument is a string. An iterator that is returned is run to its end. */
void sandbox_rehearse(lua_State *lua, lua_CFunction function);
/* Calls coroutine.create or coroutine.wrap, so that the coroutine notices when the time is up. */
int sandbox_make_coroutine(lua_State *lua, lua_CFunction make);

/* Adds the frames of a thread that has failed to the traceback. The error is on top of `holder`. */
void sandbox_note_error(lua_State *thread, lua_State *holder);

/* For the host's long loops, which should give up then. The second raises the error. */
bool sandbox_time_is_up(void);
void sandbox_check_time(lua_State *lua);

/* Goes round any of the host's own work inside a call, during which nothing may jump out. So no Lua
 * function may be called in between. The second may jump out, so hold nothing past it. */
void sandbox_enter_host(void);
void sandbox_leave_host(void);

/* In libraries.c. What plugins get of Lua's own libraries. */

/* Opens those that are safe, in a sandbox. Where one of their functions would not notice that the
 * time is up, it is wrapped in one that does. */
void libraries_open(lua_State *lua);
/* The same outside a sandbox, where nothing is wrapped. */
void libraries_open_plain(lua_State *lua);

/* In compile.c. Turns one of a mod's scripts into a function. */

/* Pushes the function, or the error, which begins with the file's name: MOD/file.lua. */
bool compile(lua_State *lua, const Mod *mod, const Source *script);
/* Finds errors of syntax in all of them, and runs nothing. For any thread. */
bool compile_check(const Mod *mod, Error *error);

/* In modules.c. A mod's scripts, and `require`. */

/* For a body: runs its init.lua. The mod outlasts the sandbox. */
void modules_run(lua_State *lua, const Mod *mod);
