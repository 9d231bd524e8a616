#include "server/game/ai/orders.h"

#include "base/text.h"
#include "server/game/ai/behaviours.h"
#include "server/game/paths/route.h"

/* Past the first, a creature asks again when it next thinks. */
enum { QUESTIONS_MAX = 65536, WATCH_TICKS = 5, TARGET_RANGE = 64 * UNIT };

typedef struct {
    ListLink link;
    Question question;
} Waiting;

typedef struct {
    char behaviour[BLOCK_WORD_MAX + 1];
    int servers;
    List waiting;
    size_t count;
} QuestionQueue;

typedef ARRAY(QuestionQueue *) QuestionQueues;

/* A creature's, for one behaviour. */
typedef struct {
    Order order;
    Outcome outcome;
    uint64_t due_tick; /* from which it asks again */
    bool has_asked;
} OrderState;

extern const Feature orders_feature;

static OrderState *state_of(Creature *creature, int index) {
    static const Component states = {ADDED_BEHAVIOURS_MAX * sizeof(OrderState)};
    return (OrderState *)entity_component(&creature->entity, &states) + index;
}

/* NULL if nobody serves it. */
static QuestionQueue *queue_of(const Sim *sim, const char *behaviour) {
    const QuestionQueues *queues = sim_state(sim, &orders_feature);
    ARRAY_EACH (i, queues) {
        if (strcmp(queues->items[i]->behaviour, behaviour) == 0) {
            return queues->items[i];
        }
    }
    return NULL;
}

static void clear_queue(QuestionQueue *queue) {
    while (queue->waiting.first) {
        free(LIST_OWNER(list_take_first(&queue->waiting), Waiting, link));
    }
    queue->count = 0;
}

static void drop_orders(Sim *sim, const char *behaviour) {
    const EntityList *active = entities_all(sim, ENTITY_CREATURE);
    ARRAY_EACH (i, active) {
        Creature *creature = creature_of(active->items[i]);
        ARRAY_EACH (index, &creature->kind->added) {
            if (strcmp(creature->kind->added.items[index].name, behaviour) == 0) {
                *state_of(creature, (int)index) = (OrderState){0};
                creature->think_tick = 0;
            }
        }
    }
}

void orders_serve(Sim *sim, const char *behaviour, bool serves) {
    QuestionQueues *queues = sim_state(sim, &orders_feature);
    QuestionQueue *queue = queue_of(sim, behaviour);
    if (!queue) {
        queue = NEW(QuestionQueue);
        text_print(queue->behaviour, sizeof queue->behaviour, "%s", behaviour);
        ARRAY_PUSH(queues, queue);
    }
    queue->servers += serves ? 1 : -1;
    if (!serves) {
        clear_queue(queue);
        drop_orders(sim, behaviour);
    }
    if (queue->servers == 0) {
        ARRAY_REMOVE(queues, queue);
        free(queue);
    }
}

bool orders_check(const Sim *sim, bool (*is_defined)(const void *context, const char *behaviour),
                  const void *context, Error *error) {
    ARRAY_EACH (i, &sim->content->creatures) {
        const CreatureKind *kind = &sim->content->creatures.items[i];
        ARRAY_EACH (index, &kind->added) {
            const AddedBehaviour *added = &kind->added.items[index];
            if (is_defined ? !is_defined(context, added->name) : !queue_of(sim, added->name)) {
                error_set(error, "%s: no mod defines the behaviour %s with hamlet.behaviour",
                          added->where, added->name);
                for (const char *const *name = behaviour_names; *name; name++) {
                    error_set(error, "%s%s %s", error->message,
                              name == behaviour_names ? "; the stock ones are" : ",", *name);
                }
                return false;
            }
        }
    }
    return true;
}

/* Of one that is active, and waits for an answer; or NULL. */
static OrderState *state_asked_about(const Sim *sim, Question question) {
    Creature *creature = active_creature_by_id(sim, question.creature);
    OrderState *state = creature ? state_of(creature, question.index) : NULL;
    return state && state->has_asked ? state : NULL;
}

bool orders_next_question(Sim *sim, const char *behaviour, Question *question) {
    for (QuestionQueue *queue = queue_of(sim, behaviour); queue && queue->waiting.first;) {
        Waiting *waiting = LIST_OWNER(list_take_first(&queue->waiting), Waiting, link);
        *question = waiting->question;
        free(waiting);
        queue->count--;
        const OrderState *state = state_asked_about(sim, *question);
        if (state) {
            question->outcome = state->outcome;
            return true;
        }
    }
    return false;
}

void orders_answer(Sim *sim, Question question, Order order) {
    OrderState *state = state_asked_about(sim, question);
    if (!state) {
        return;
    }
    Creature *creature = creature_by_id(sim, question.creature);
    if (order.kind != ORDER_NONE || state->order.kind != ORDER_NONE) {
        creature->think_tick = 0;
    }
    *state = (OrderState){order, .due_tick = sim->tick + (uint64_t)order.ticks};
}

static void ask(Sim *sim, const Creature *creature, int index, OrderState *state) {
    QuestionQueue *queue = queue_of(sim, creature->kind->added.items[index].name);
    if (queue && queue->count < QUESTIONS_MAX) {
        Waiting *waiting = NEW(Waiting);
        waiting->question = (Question){creature->entity.id, index};
        list_append(&queue->waiting, &waiting->link);
        queue->count++;
        state->has_asked = true;
    }
}

/* NULL if it is gone, unseen or far off. */
static Entity *target_of(const Sim *sim, const Creature *creature, uint32_t id) {
    Entity *target = active_entity_by_id(sim, id);
    return target && target != &creature->entity && entity_is_visible(target) &&
                   gap_between(&creature->entity, target) < TARGET_RANGE
               ? target
               : NULL;
}

/* Returns how it has ended, if it has. */
static Outcome carry_out(Sim *sim, Creature *creature, Order order) {
    const CreatureKind *kind = creature->kind;
    if (order.kind == ORDER_WALK) {
        RouteState state = kind->is_fixed
                               ? ROUTE_FAILED
                               : route_follow(sim, creature, cell_containing(order.goal),
                                              order.runs ? kind->run_speed : kind->walk_speed);
        return state == ROUTE_UNDER_WAY ? OUTCOME_NONE
               : state == ROUTE_ARRIVED ? OUTCOME_ARRIVED
                                        : OUTCOME_BLOCKED;
    }
    Entity *target = target_of(sim, creature, order.target);
    if (!target && order.kind != ORDER_WAIT) {
        return OUTCOME_LOST;
    }
    if (order.kind == ORDER_ATTACK) {
        attack(sim, creature, target, order.damage);
    } else if (order.kind == ORDER_FOLLOW && !kind->is_fixed) {
        keep_up_with(sim, creature, target);
    } else {
        walk_stop(creature);
        creature_face(creature, target ? target->motion.feet : creature->entity.motion.feet);
        creature_wait(sim, creature, target ? WATCH_TICKS : TICKS_PER_SECOND);
    }
    return OUTCOME_NONE;
}

bool added_think(Sim *sim, Creature *creature, int index) {
    OrderState *state = state_of(creature, index);
    if (sim->tick >= state->due_tick && !state->has_asked) {
        ask(sim, creature, index, state);
    }
    if (state->order.kind == ORDER_NONE) {
        return false;
    }
    uint64_t due_tick = state->has_asked ? UINT64_MAX : MAX_OF(state->due_tick, sim->tick + 1);
    Outcome outcome = carry_out(sim, creature, state->order);
    if (outcome != OUTCOME_NONE) { /* it rests a little, so that a hopeless order costs little */
        *state = (OrderState){{ORDER_WAIT}, outcome, sim->tick + WATCH_TICKS, state->has_asked};
        walk_stop(creature);
        creature_wait(sim, creature, WATCH_TICKS);
    }
    creature->think_tick = MIN_OF(creature->think_tick, due_tick);
    return true;
}

static void free_state(void *state) {
    QuestionQueues *queues = state;
    ARRAY_EACH (i, queues) {
        clear_queue(queues->items[i]);
        free(queues->items[i]);
    }
    ARRAY_FREE(queues);
}

const Feature orders_feature = {sizeof(QuestionQueues), .free = free_state};
