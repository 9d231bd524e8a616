/* Behaviours that are added from outside. A creature never waits for one: it asks for an order, and
 * goes on as before until that comes. */
#pragma once

#include "server/game/creatures/creature.h"

typedef enum { ORDER_NONE, ORDER_WAIT, ORDER_WALK, ORDER_FOLLOW, ORDER_ATTACK } OrderKind;

/* With ORDER_NONE, the next behaviour acts. */
typedef struct {
    OrderKind kind;
    Vector goal;
    uint32_t target; /* the entity to follow or attack; or to face, while it waits */
    int damage;
    bool runs;
    int ticks; /* after which it asks again, or sooner if it has carried it out */
} Order;

typedef enum { OUTCOME_NONE, OUTCOME_ARRIVED, OUTCOME_BLOCKED, OUTCOME_LOST } Outcome;

typedef struct {
    uint32_t creature;
    int index;       /* among its kind's added behaviours */
    Outcome outcome; /* of its last order */
} Question;

/* Calls are counted. Creatures ask only while someone serves that behaviour, and drop their orders
 * whenever someone stops. */
void orders_serve(Sim *sim, const char *behaviour, bool serves);
/* Whether every behaviour that a kind lists is served; or, unless that is NULL, passes the test. */
bool orders_check(const Sim *sim, bool (*is_defined)(const void *context, const char *behaviour),
                  const void *context, Error *error);

/* The one that has waited longest, of a creature that is active. The caller must answer it. */
bool orders_next_question(Sim *sim, const char *behaviour, Question *question);
/* The creature may be gone by now. */
void orders_answer(Sim *sim, Question question, Order order);
