/* The Lua functions that hurt, heal and push players and creatures. */
#include "server/game/combat/blows.h"
#include "server/game/players/movement.h"
#include "server/game/vitals/health.h"
#include "server/plugin/api/world/entities.h"
#include "server/sim/commits.h"

enum { POINTS_MAX = UINT8_MAX };

static const char *take_points(lua_State *lua, int index, int *points) {
    lua_Number number = number_at(lua, index);
    bool is_sound = number >= 0 && number == floor(number);
    *points = is_sound ? (int)MIN_OF(number, POINTS_MAX) : 0;
    return is_sound ? NULL : "points are a whole number, from 0";
}

/* Of the first argument. Take it last, since Lua may run a finalizer while it reads another. */
static const char *take_body(lua_State *lua, Entity **entity) {
    uint32_t id;
    const char *fault = take_entity_id(lua, 1, &id);
    *entity = fault ? NULL : entity_by_id(sim_of(lua), id);
    if (!*entity) {
        return fault ? fault : lua_isinteger(lua, 1) ? NO_SUCH_ENTITY : "not online";
    }
    return (*entity)->kind == ENTITY_CREATURE && !creature_of(*entity)->is_active
               ? "its land does not tick"
               : NULL;
}

static int hurt(lua_State *lua) {
    Sim *sim = sim_of(lua);
    Harm harm = {HARM_MOD, .cause = {BY_MOD}};
    Account *attacker = NULL;
    Entity *victim;
    const char *fault = take_points(lua, 2, &harm.points);
    if (fault || (!lua_isnoneornil(lua, 3) && (fault = take_account(lua, 3, &attacker))) ||
        (fault = take_body(lua, &victim))) {
        return refuse(lua, fault);
    }
    harm.attacker = harm.cause.player = attacker ? attacker->id : 0;
    Verdict refusal;
    sandbox_enter_host();
    bool is_done = commit_check(sim, &refusal) && entity_hurt(sim, victim, harm, &refusal);
    sandbox_leave_host();
    return is_done ? succeed(lua) : refuse(lua, refusal.text);
}

static int heal(lua_State *lua) {
    Sim *sim = sim_of(lua);
    int points = POINTS_MAX;
    uint32_t id;
    const char *fault = lua_isnoneornil(lua, 2) ? NULL : take_points(lua, 2, &points);
    if (fault || (fault = take_entity_id(lua, 1, &id))) {
        return refuse(lua, fault);
    }
    Creature *creature = creature_by_id(sim, id);
    Account *account = id < CREATURE_IDS_FROM ? account_by_id(sim, id) : NULL;
    if (!creature && (!account || account->is_damaged)) {
        return refuse(lua, NO_SUCH_ENTITY);
    }
    sandbox_enter_host();
    if (creature) {
        creature_heal(creature, points);
        creature_save_later(sim, creature);
    } else {
        account_mend(sim, account, points);
    }
    sandbox_leave_host();
    return succeed(lua);
}

static int push(lua_State *lua) {
    Vector velocity;
    for (int axis = 0; axis < 3; axis++) {
        lua_Number speed = number_at(lua, 2 + axis) * UNIT / TICKS_PER_SECOND;
        if (!(fabs(speed) <= SPEED_MAX)) {
            return refuse(lua, "a speed is from -60 to 60 blocks a second");
        }
        velocity.axis[axis] = (int64_t)speed;
    }
    Entity *entity;
    const char *fault = take_body(lua, &entity);
    Creature *creature = !fault && entity->kind == ENTITY_CREATURE ? creature_of(entity) : NULL;
    if (fault || (creature && creature->kind->is_fixed)) {
        return refuse(lua, fault ? fault : "it is fixed");
    }
    sandbox_enter_host();
    if (creature) {
        creature_push(creature, velocity);
    } else {
        movement_push(LIST_OWNER(entity, Player, entity), velocity);
    }
    sandbox_leave_host();
    return succeed(lua);
}

#define WHO "who: string|integer"

static const ApiFunction functions[] = {
    {"hurt", hurt, API_ACTS, WHO "; points: integer; by?: string", API_DONE,
     "Takes health from a player or a creature, whatever their armour."},
    {"heal", heal, API_ACTS, WHO "; points?: integer", API_DONE,
     "Gives all health back, or so much."},
    {"push", push, API_ACTS, WHO "; " API_CELL, API_DONE,
     "Sets their velocity, in blocks a second."},
    {0}};

const ApiPart harm_api = {functions};
