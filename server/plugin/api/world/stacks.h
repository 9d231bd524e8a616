/* Stacks of items, as Lua has them. This is the host's work. */
#pragma once

#include "server/plugin/api/world/tables.h"

/* Items that are yet to be made. */
typedef struct {
    ItemId item;
    int64_t count, wear;
    char *data; /* of all mods; NULL for none. Its owner frees it */
} Items;

/* NULL for an empty one. */
json_t *stack_json(const Plugin *plugin, Stack stack);
/* From an item's name or a stack's table. False, nil and an empty table are none. */
bool items_read(const Plugin *plugin, json_t *value, Items *items, Complaint *complaint);
/* Up to UINT16_MAX of them. One with data must then be put somewhere, or forgotten. */
bool items_make(Sim *sim, const Items *items, Stack *stack, Complaint *complaint);
