/* How the table `hamlet` is put together. A part of it is a file in api/, and a row in app/parts.c.
 * Its rows also give the stubs for editors, so their types are in lua-language-server's notation.
 */
#pragma once

#include <lua.h>

#include "server/plugin/plugins.h"

typedef struct Plugin Plugin;

/* What a function does outside its plugin, which decides what it does in a muted call. */
typedef enum {
    API_READS,  /* it works */
    API_ACTS,   /* it returns nil and a reason */
    API_SPEAKS, /* it does nothing, and returns true */
} ApiEffect;

typedef struct {
    const char *name; /* within `hamlet`: "say", or "store.get" */
    lua_CFunction call;
    ApiEffect effect;
    const char *parameters; /* "name: string; count?: integer" */
    const char *results;    /* "integer?; string?" */
    const char *summary;
} ApiFunction;

/* Types that many rows have. */
#define API_CELL "x: number; y: number; z: number"
#define API_DONE "true?; string?"

/* A table that functions take or return. */
typedef struct {
    const char *name;   /* "Player", which the rows call hamlet.Player */
    const char *fields; /* as parameters are written */
} ApiClass;

/* Each list ends with a row that has no name. All but `functions` may be NULL. The hooks run
 * outside any call of Lua, for each plugin. */
struct ApiPart {
    const ApiFunction *functions;
    const ApiClass *classes;
    size_t state_size; /* of what plugin_state gives it for each plugin, zeroed at first */
    void (*tick)(Plugin *plugin);
    void (*pass)(Plugin *plugin);
    /* The plugin is being freed: it was replaced, failed to start, or the server stops. */
    void (*stop)(Plugin *plugin);
    /* Runs within Lua, to set members of `hamlet`, which is at the top, that are no functions. */
    void (*open)(lua_State *lua);
    const char *values; /* those members, as parameters are written */
    /* Once in a reload, when all the new plugins have started: whether they may replace the old. */
    bool (*accepts_reload)(const Plugins *plugins, Error *error);
};
