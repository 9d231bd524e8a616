/* Arrows in flight. They are not stored, and change no block. */
#pragma once

#include "protocol/motion/blows.h"
#include "server/sim/harm.h"

enum { ARROWS_MAX = 256 }; /* past it, the oldest goes */

/* Its feet are its tip. One that has stopped keeps its last velocity, and is soon gone. */
typedef struct {
    Entity entity;
    Harm harm;
    bool is_a_players; /* any other hurts only players */
    int flown_ticks, stopped_ticks;
    bool has_stopped, is_in_block;
} Arrow;

/* In each tick it loses ARROW_GRAVITY of upward speed, and then moves. Of `harm`, it sets the kind,
 * the attacker and the push itself. */
void arrow_shoot(Sim *sim, const Entity *shooter, Vector from, Vector velocity, Harm harm);

/* Its kind is ENTITY_ARROW. */
static inline const Arrow *arrow_of(const Entity *entity) {
    return LIST_OWNER(entity, Arrow, entity);
}
