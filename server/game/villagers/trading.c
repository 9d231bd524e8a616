#include "server/game/villagers/trading.h"

#include "protocol/motion/ray.h"
#include "protocol/wire/messages.h"
#include "server/game/creatures/creatures.h"
#include "server/game/creatures/walking.h"
#include "server/game/items/inventory.h"
#include "server/game/machines/windows.h"

enum { GLANCE_TICKS = 10, MINUTE_TICKS = 60 * TICKS_PER_SECOND };

/* Of a player. */
typedef struct {
    uint32_t partner; /* 0 for none */
    int64_t openings;
} Customer;

/* Of a creature. */
typedef struct {
    uint64_t until_tick; /* to which it has stood for a customer */
    uint64_t spent;      /* ticks, since its last break */
} Patience;

static const Component customer_component = {sizeof(Customer)};

static Customer *customer_of(Player *player) {
    return entity_component(&player->entity, &customer_component);
}

/* For a glance from now. False if it has none left. */
static bool spend_patience(const Sim *sim, Creature *creature) {
    static const Component component = {sizeof(Patience)};
    Patience *patience = entity_component(&creature->entity, &component);
    if (sim->tick >= patience->until_tick + TRADE_BREAK_TICKS) {
        patience->spent = 0;
    }
    if (patience->spent >= TRADE_PATIENCE_TICKS) {
        return false;
    }
    patience->spent += sim->tick + GLANCE_TICKS - MAX_OF(patience->until_tick, sim->tick);
    patience->until_tick = sim->tick + GLANCE_TICKS;
    return true;
}

static int trades_of_creature(const Sim *sim, const Creature *creature,
                              const Trade *found[TRADES_MAX]) {
    return trades_of(&sim->content->trades, creature->kind->index, creature->variant, found);
}

static bool check_trader(const Sim *sim, const Player *player, const Creature *creature,
                         Verdict *refusal) {
    Vector eye = eye_position(player->entity.motion.feet);
    if (!creature->is_active || player->entity.is_spectator ||
        !(cell_in_reach(eye, creature_cell(creature)) ||
          cell_in_reach(eye, block_plus(creature_cell(creature), face_steps[FACE_UP])))) {
        return REFUSE(refusal, "too_far", "the %s is out of reach", creature->kind->name);
    }
    if (creature->pose == POSE_SLEEPING) {
        return REFUSE(refusal, "asleep", "the %s is asleep", creature->kind->name);
    }
    return !creature_is_young(sim, creature) ||
           REFUSE(refusal, "no_use", "the %s is too young to trade", creature->kind->name);
}

Verdict trading_open(Sim *sim, Player *player, Creature *creature) {
    const Trade *trades[TRADES_MAX];
    Verdict refusal;
    if (!check_trader(sim, player, creature, &refusal)) {
        return refusal;
    }
    if (trades_of_creature(sim, creature, trades) == 0) {
        return verdict_refusal("no_use", "the %s has nothing to trade", creature->kind->name);
    }
    window_close(player);
    Customer *customer = customer_of(player);
    *customer = (Customer){creature->entity.id, customer->openings + 1};
    if (sim->tick >= creature->calm_tick && spend_patience(sim, creature)) {
        creature->doing = DOES_TRADE;
        creature->target = player->entity.id;
        creature_wait(sim, creature, 0);
    }
    return verdict_ok();
}

void trading_close(Player *player) {
    customer_of(player)->partner = 0;
}

Creature *trading_partner(const Sim *sim, Player *player) {
    Customer *customer = entity_find_component(&player->entity, &customer_component);
    if (!customer || !customer->partner) {
        return NULL;
    }
    Creature *creature = creature_by_id(sim, customer->partner);
    Verdict refusal;
    Container other;
    if (!creature || !check_trader(sim, player, creature, &refusal) ||
        window_container(sim, player, &other)) {
        customer->partner = 0;
        return NULL;
    }
    return creature;
}

int64_t trading_openings(Player *player) {
    return customer_of(player)->openings;
}

/* Days are counted by the world's age, so that setting the time brings no stock back. */
static bool has_traded_today(const Sim *sim, const Creature *creature) {
    return creature->state.trade_tick / DAY_TICKS == sim->tick / DAY_TICKS;
}

int trading_restock_ticks(const Sim *sim) {
    return DAY_TICKS - (int)(sim->tick % DAY_TICKS);
}

static int stock_left(const Sim *sim, const Creature *creature, const Trade *trade, int number) {
    int made = has_traded_today(sim, creature) ? creature->state.traded[number] : 0;
    return MAX_OF(trade->stock - made, 0);
}

TradeList trading_list(const Sim *sim, const Creature *creature) {
    const Trade *trades[TRADES_MAX];
    TradeList list = {.count = trades_of_creature(sim, creature, trades)};
    for (int i = 0; i < list.count; i++) {
        const Recipe *recipe = &trades[i]->recipe;
        list.items[i] = (TradeTerms){.gives = recipe->gives[0],
                                     .stock = (uint8_t)trades[i]->stock,
                                     .left = (uint8_t)stock_left(sim, creature, trades[i], i)};
        for (int take = 0; take < recipe->take_count; take++) {
            list.items[i].takes[take] =
                (Stack){recipe->takes[take].item, (uint16_t)recipe->takes[take].count};
        }
    }
    return list;
}

static void take_from_stock(Sim *sim, Creature *creature, int number, int times) {
    CreatureState *state = &creature->state;
    if (!has_traded_today(sim, creature)) {
        memset(state->traded, 0, sizeof state->traded);
    }
    state->trade_tick = MAX_OF(sim->tick, 1);
    state->traded[number] = (uint8_t)(state->traded[number] + times);
    creature_keep(sim, creature);
}

/* Gives the creature, or NULL. */
static Creature *check_trade(const Sim *sim, Player *player, uint32_t partner, int number,
                             int times, const Recipe **recipe, Verdict *refusal) {
    Creature *creature = trading_partner(sim, player);
    if (!creature || creature->entity.id != partner) {
        *refusal = verdict_refusal("no_window", "you are not trading with them");
        return NULL;
    }
    const Trade *trades[TRADES_MAX];
    if (number >= trades_of_creature(sim, creature, trades)) {
        *refusal =
            verdict_refusal("no_recipe", "the %s has no trade %d", creature->kind->name, number);
        return NULL;
    }
    int left = stock_left(sim, creature, trades[number], number);
    if (times > left) {
        *refusal = verdict_refusal("sold_out", "%d left today; more comes in %d min", left,
                                   (trading_restock_ticks(sim) + MINUTE_TICKS - 1) / MINUTE_TICKS);
        return NULL;
    }
    *recipe = &trades[number]->recipe;
    return creature_can_be_kept(sim, creature, refusal) ? creature : NULL;
}

Verdict trading_trade(Sim *sim, Player *player, uint32_t partner, int number, int times) {
    const Recipe *recipe = NULL;
    Verdict verdict;
    Creature *creature = check_trade(sim, player, partner, number, times, &recipe, &verdict);
    if (creature && events_are_heard(sim, EVENT_TRADE)) {
        Event event = creature_event(creature, EVENT_TRADE);
        event.recipe = recipe;
        event.count = times;
        creature = exchange_ask(sim, player, event, &verdict)
                       ? check_trade(sim, player, partner, number, times, &recipe, &verdict)
                       : NULL;
    }
    if (!creature) {
        return verdict;
    }
    verdict = player_exchange(sim, player, recipe, times);
    if (!verdict.error[0]) { /* in the same tick, and so in the same commit */
        take_from_stock(sim, creature, number, times);
    }
    return verdict;
}

/* The one that it was facing, or else any; or NULL. */
static const Entity *find_customer(const Sim *sim, const Creature *creature) {
    ChunkPos chunk = creature->entity.chunk;
    EntityList near = {0};
    entities_in(sim, ENTITY_PLAYER, chunk_rect_grown((ChunkRect){chunk, chunk}, 1, 1), &near);
    const Entity *customer = NULL;
    ARRAY_EACH (i, &near) {
        Player *player = LIST_OWNER(near.items[i], Player, entity);
        if (customer_of(player)->partner == creature->entity.id &&
            (!customer || player->entity.id == creature->target)) {
            customer = &player->entity;
        }
    }
    ARRAY_FREE(&near);
    return customer;
}

bool trade_think(Sim *sim, Creature *creature) {
    if (creature->doing != DOES_TRADE) {
        return false;
    }
    const Entity *customer = find_customer(sim, creature);
    if (!customer || !spend_patience(sim, creature)) {
        creature->target = 0;
        return false;
    }
    creature->target = customer->id;
    creature->pose = POSE_STANDING;
    walk_stop(creature);
    creature_face(creature, eye_position(customer->motion.feet));
    creature_wait(sim, creature, GLANCE_TICKS);
    return true;
}
