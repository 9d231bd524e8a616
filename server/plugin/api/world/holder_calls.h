/* What the Lua functions for inventories and containers share. */
#pragma once

#include "server/game/machines/holder.h"
#include "server/plugin/api/world/stacks.h"

/* For their rows. */
#define HOLDER "holder: string|hamlet.Place"
#define SLOTS "(hamlet.Stack|false)[]"

/* Ends with NULL. */
extern const char *const armour_names[ARMOUR_SLOTS + 1];

/* What a function was asked. Lua has no say from when it is read until it is answered. */
typedef struct {
    Plugin *plugin;
    Account *account; /* or else a container, or the ground */
    BlockPos cell;
    lua_Number count; /* that was given apart from the item, or -1 */
    int slot;         /* from 0, or -1 */
    bool is_armour;
    json_t *value;
    Holder holder;
    Items items;
    Complaint complaint;
} HolderCall;

/* Gives the result, or NULL with a complaint. */
typedef json_t *(*HolderWork)(HolderCall *call);

/* The first argument: a player's name, or a table with x, y and z. */
const char *take_holder(lua_State *lua, HolderCall *call);
/* Ends a function of `hamlet`: with the fault, or else by doing the work with the value at that
 * index, which may be 0 for none. */
int holder_serve(lua_State *lua, HolderCall *call, const char *fault, int index, HolderWork work);

/* For the work. */
bool holder_call_open(HolderCall *call);
bool holder_call_commit(HolderCall *call);
