/* What an actor does with items, and what it knows of them. All goes through its client. Actions
 * return the error's code, or "". */
#pragma once

#include "tests/unit/play/rig.h"

#define SURVIVAL "--terrain flat --villages false --seed 1 "
#define assert_done(code) assert_string_equal(code, "")

HamletStack actor_slot(const Actor *actor, int slot);
/* The first slot of the inventory with the item, or -1. */
int actor_slot_with(const Actor *actor, const char *item);
int actor_count(const Actor *actor, const char *item);
int actor_window_count(const Actor *actor, const char *item);
bool actor_has_window(const Actor *actor);
/* Over the chunks round the actor. */
int actor_ground_count(const Actor *actor, const char *item);

/* These two fail the test unless they work. */
void actor_hold(Actor *actor, const char *item);
/* By the console, and into the hand. */
void actor_give(Actor *actor, const char *item, int count);

const char *actor_use(Actor *actor, BlockPos block);
/* With what is in the hand. */
const char *actor_apply(Actor *actor, BlockPos block);
const char *actor_craft(Actor *actor, const char *recipe, int times);
const char *actor_move(Actor *actor, int from, int to, int count);
/* Each moves `count`, or with 0 all, of the first stack of the item. */
const char *actor_put(Actor *actor, const char *item, int count);
const char *actor_fuel(Actor *actor, const char *item, int count);
const char *actor_take(Actor *actor, const char *item, int count);
const char *actor_drop(Actor *actor, const char *item, int count);
