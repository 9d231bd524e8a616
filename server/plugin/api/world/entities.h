/* Creatures and players as Lua has them. Making the JSON is the host's work. */
#pragma once

#include "server/game/creatures/creatures.h"
#include "server/plugin/api/world/tables.h"

#define NO_SUCH_ENTITY "there is no such entity"
#define NO_SUCH_KIND "there is no such kind of creature"

/* NULL if there is none of that name. */
const CreatureKind *creature_kind_at(lua_State *lua, int index);
/* An entity's id, or a player's name. Gives the id, which is an account's or else may be nobody's.
 */
const char *take_entity_id(lua_State *lua, int index, uint32_t *id);
json_t *entity_json(const Plugin *plugin, const Entity *entity);
