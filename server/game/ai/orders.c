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
} Desk;

typedef ARRAY(Desk *) Desks;

/* A creature's, for one behaviour. */
typedef struct {
    Order order;
    Outcome outcome;
    uint64_t due_tick; /* from which it asks again */
    bool has_asked;
} Duty;

extern const Feature orders_feature;

static Duty *duty_of(Creature *creature, int index) {
    static const Component duties = {ADDED_BEHAVIOURS_MAX * sizeof(Duty)};
    return (Duty *)entity_component(&creature->entity, &duties) + index;
}

/* NULL if nobody serves it. */
static Desk *desk_of(const Sim *sim, const char *behaviour) {
    const Desks *desks = sim_state(sim, &orders_feature);
    ARRAY_EACH (i, desks) {
        if (strcmp(desks->items[i]->behaviour, behaviour) == 0) {
            return desks->items[i];
        }
    }
    return NULL;
}

static void clear_desk(Desk *desk) {
    while (desk->waiting.first) {
        free(LIST_OWNER(list_take_first(&desk->waiting), Waiting, link));
    }
    desk->count = 0;
}

static void drop_orders(Sim *sim, const char *behaviour) {
    const EntityList *active = entities_all(sim, ENTITY_CREATURE);
    ARRAY_EACH (i, active) {
        Creature *creature = creature_of(active->items[i]);
        ARRAY_EACH (index, &creature->kind->added) {
            if (strcmp(creature->kind->added.items[index].name, behaviour) == 0) {
                *duty_of(creature, (int)index) = (Duty){0};
                creature->think_tick = 0;
            }
        }
    }
}

void orders_serve(Sim *sim, const char *behaviour, bool serves) {
    Desks *desks = sim_state(sim, &orders_feature);
    Desk *desk = desk_of(sim, behaviour);
    if (!desk) {
        desk = NEW(Desk);
        text_print(desk->behaviour, sizeof desk->behaviour, "%s", behaviour);
        ARRAY_PUSH(desks, desk);
    }
    desk->servers += serves ? 1 : -1;
    if (!serves) {
        clear_desk(desk);
        drop_orders(sim, behaviour);
    }
    if (desk->servers == 0) {
        ARRAY_REMOVE(desks, desk);
        free(desk);
    }
}

bool orders_check(const Sim *sim, bool (*is_defined)(const void *context, const char *behaviour),
                  const void *context, Error *error) {
    ARRAY_EACH (i, &sim->content->creatures) {
        const CreatureKind *kind = &sim->content->creatures.items[i];
        ARRAY_EACH (index, &kind->added) {
            const AddedBehaviour *added = &kind->added.items[index];
            if (is_defined ? !is_defined(context, added->name) : !desk_of(sim, added->name)) {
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
static Duty *duty_asked_about(const Sim *sim, Question question) {
    Creature *creature = active_creature_by_id(sim, question.creature);
    Duty *duty = creature ? duty_of(creature, question.index) : NULL;
    return duty && duty->has_asked ? duty : NULL;
}

bool orders_next_question(Sim *sim, const char *behaviour, Question *question) {
    for (Desk *desk = desk_of(sim, behaviour); desk && desk->waiting.first;) {
        Waiting *waiting = LIST_OWNER(list_take_first(&desk->waiting), Waiting, link);
        *question = waiting->question;
        free(waiting);
        desk->count--;
        const Duty *duty = duty_asked_about(sim, *question);
        if (duty) {
            question->outcome = duty->outcome;
            return true;
        }
    }
    return false;
}

void orders_answer(Sim *sim, Question question, Order order) {
    Duty *duty = duty_asked_about(sim, question);
    if (!duty) {
        return;
    }
    Creature *creature = creature_by_id(sim, question.creature);
    if (order.kind != ORDER_NONE || duty->order.kind != ORDER_NONE) {
        creature->think_tick = 0;
    }
    *duty = (Duty){order, .due_tick = sim->tick + (uint64_t)order.ticks};
}

static void ask(Sim *sim, const Creature *creature, int index, Duty *duty) {
    Desk *desk = desk_of(sim, creature->kind->added.items[index].name);
    if (desk && desk->count < QUESTIONS_MAX) {
        Waiting *waiting = NEW(Waiting);
        waiting->question = (Question){creature->entity.id, index};
        list_append(&desk->waiting, &waiting->link);
        desk->count++;
        duty->has_asked = true;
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
    Duty *duty = duty_of(creature, index);
    if (sim->tick >= duty->due_tick && !duty->has_asked) {
        ask(sim, creature, index, duty);
    }
    if (duty->order.kind == ORDER_NONE) {
        return false;
    }
    uint64_t due_tick = duty->has_asked ? UINT64_MAX : MAX_OF(duty->due_tick, sim->tick + 1);
    Outcome outcome = carry_out(sim, creature, duty->order);
    if (outcome != OUTCOME_NONE) { /* it rests a little, so that a hopeless order costs little */
        *duty = (Duty){{ORDER_WAIT}, outcome, sim->tick + WATCH_TICKS, duty->has_asked};
        walk_stop(creature);
        creature_wait(sim, creature, WATCH_TICKS);
    }
    creature->think_tick = MIN_OF(creature->think_tick, due_tick);
    return true;
}

static void free_state(void *state) {
    Desks *desks = state;
    ARRAY_EACH (i, desks) {
        clear_desk(desks->items[i]);
        free(desks->items[i]);
    }
    ARRAY_FREE(desks);
}

const Feature orders_feature = {sizeof(Desks), .free = free_state};
