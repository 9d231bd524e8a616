#include "server/game/ai/tending.h"

#include "base/text.h"
#include "server/access/history.h"
#include "server/game/ai/behaviours.h"
#include "server/game/blocks/actions.h"
#include "server/game/creatures/wounds.h"
#include "server/game/items/inventory.h"
#include "server/game/villagers/trading.h"

enum { LOVE_TICKS = 30 * TICKS_PER_SECOND, FEED_GROWTH_TICKS = DAY_TICKS / 10, FEED_HEALTH = 2 };

static void use_up_one(Sim *sim, Player *player) {
    if (!player_is_creative(player)) {
        stack_take(player_hand(player), 1);
        inventory_changed(sim, player->account);
    }
}

/* All of them, or none. */
static bool hand_over(Sim *sim, Player *player, ItemId item, int count, Verdict *refusal) {
    Inventory trial = player->account->inventory;
    Slots slots = {trial.slots, INVENTORY_SLOTS, &sim->content->items};
    if (slots_add(slots, item, 0, (uint32_t)count)) {
        return REFUSE(refusal, "no_room", "you have no room for %s", slots.items->items[item].name);
    }
    Change change = {sim, by_hand_of(player)};
    inventory_plan(&change, player->account, trial.slots);
    return change_commit(&change, refusal);
}

static bool feed(Sim *sim, Player *player, Creature *creature, Verdict *refusal) {
    CreatureState *state = &creature->state;
    bool can_breed = sim->tick >= state->fertile_tick && sim->tick >= creature->love_tick;
    if (creature_is_young(sim, creature)) {
        state->grown_tick -= MIN_OF(state->grown_tick, FEED_GROWTH_TICKS);
    } else if (state->health < creature->kind->health) {
        creature_heal(creature, FEED_HEALTH);
    } else if (!can_breed) {
        return REFUSE(refusal, "not_hungry", "the %s is not hungry yet", creature->kind->name);
    } else if (creatures_have_room(sim, creature->entity.chunk, 1, refusal)) {
        creature->love_tick = sim->tick + LOVE_TICKS;
        creature->feeder = player->account->id;
    } else {
        return false;
    }
    use_up_one(sim, player);
    return true;
}

static bool shear(Sim *sim, Player *player, Creature *creature, Verdict *refusal) {
    Yield fleece = creature_variant(creature)->fleece;
    if (!fleece.item || creature->state.is_shorn || creature_is_young(sim, creature)) {
        return REFUSE(refusal, "no_effect", "the %s has no fleece", creature->kind->name);
    }
    if (!hand_over(sim, player, fleece.item, yield_roll(fleece, &sim->random), refusal)) {
        return false;
    }
    creature->state.is_shorn = true;
    player_wear_tool(sim, player);
    return true;
}

static bool put_lead_on(Sim *sim, Player *player, Creature *creature, Verdict *refusal) {
    if (!kind_does(creature->kind, DOES_FOLLOW)) {
        return REFUSE(refusal, "no_effect", "the %s will not be led", creature->kind->name);
    }
    stack_take(player_hand(player), 1); /* in creative too, since taking it off gives one */
    inventory_changed(sim, player->account);
    history_note(sim, by_hand_of(player), creature_history_entry(sim, creature, DEED_LED));
    creature->state.leader = player->account->id;
    return true;
}

/* Nobody takes it from a leader who is there. */
static bool take_lead_off(Sim *sim, Player *player, Creature *creature, Verdict *refusal) {
    const Player *leader = seen_player(sim, creature->state.leader);
    ItemId lead = creature_lead_item(sim);
    if (leader && leader != player && creature->doing == DOES_FOLLOW) {
        return REFUSE(refusal, "protected", "%s is leading it", leader->account->name);
    }
    if (lead && !hand_over(sim, player, lead, 1, refusal)) {
        return false;
    }
    history_note(sim, by_hand_of(player), creature_history_entry(sim, creature, DEED_UNLED));
    creature->state.leader = 0;
    return true;
}

static bool give_name(Sim *sim, Player *player, Creature *creature, const char *text,
                      Verdict *refusal) {
    if (!text[strspn(text, " ")] || strlen(text) > CREATURE_NAME_MAX) {
        return REFUSE(refusal, "bad_name", "a creature's name has 1 to %d bytes",
                      CREATURE_NAME_MAX);
    }
    /* A named monster is protected and stays, so it must not be a way to trouble others. */
    if (creature->kind->is_invulnerable ||
        (kind_is_monster(creature->kind) && !player_is_creative(player))) {
        return REFUSE(refusal, "no_effect", "the %s will not wear it", creature->kind->name);
    }
    HistoryEntry naming = creature_history_entry(sim, creature, DEED_NAMED);
    naming.item = player_hand(player)->item;
    naming.count = player_is_creative(player) ? 0 : -1;
    text_print(naming.deed.name, sizeof naming.deed.name, "%s", text);
    history_note(sim, by_hand_of(player), naming);
    text_print(creature->state.name, sizeof creature->state.name, "%s", text);
    creature->state.keeper = player->account->id;
    use_up_one(sim, player);
    return true;
}

typedef enum { TEND_NOTHING, TEND_NAME, TEND_SHEAR, TEND_FEED, TEND_UNLEAD, TEND_LEAD } Tending;

static Tending tending_with(const Item *held, ItemId id, const Creature *creature) {
    return text_has_word(held->tags, "name_tags")     ? TEND_NAME
           : item_is_among(&creature->kind->feed, id) ? TEND_FEED
           : kind_does(creature->kind, DOES_TRADE)    ? TEND_NOTHING
           : text_has_word(held->tags, "shears")      ? TEND_SHEAR
           : creature->state.leader                   ? TEND_UNLEAD
           : text_has_word(held->tags, "leads")       ? TEND_LEAD
                                                      : TEND_NOTHING;
}

static Verdict tend(Sim *sim, Player *player, Creature *creature, const char *text) {
    Tending tending =
        tending_with(player_held_item(sim, player), player_hand(player)->item, creature);
    if (tending == TEND_NOTHING) {
        return kind_does(creature->kind, DOES_TRADE)
                   ? trading_open(sim, player, creature)
                   : verdict_refusal("no_effect", "that does nothing to the %s",
                                     creature->kind->name);
    }
    Verdict verdict = verdict_changed();
    bool is_own_lead = tending == TEND_UNLEAD && creature->state.leader == player->account->id;
    bool is_done = (is_own_lead || creature_allows(sim, creature, player->account, &verdict)) &&
                   creature_can_be_kept(sim, creature, &verdict) &&
                   (tending == TEND_NAME    ? give_name(sim, player, creature, text, &verdict)
                    : tending == TEND_SHEAR ? shear(sim, player, creature, &verdict)
                    : tending == TEND_FEED  ? feed(sim, player, creature, &verdict)
                    : tending == TEND_LEAD  ? put_lead_on(sim, player, creature, &verdict)
                                            : take_lead_off(sim, player, creature, &verdict));
    if (is_done) {
        creature->think_tick = 0;
        creature_keep(sim, creature);
    }
    return verdict;
}

Verdict creature_tend(Sim *sim, Player *player, Creature *creature, const char *text) {
    EventOutcome outcome = {0};
    Event event = creature_event(creature, EVENT_USE_CREATURE);
    event.player = player->account->id;
    event.item = player_hand(player)->item;
    event.outcome = &outcome;
    uint32_t displacements = player->displacements;
    Verdict verdict;
    if (!events_allow(sim, &event, &verdict)) {
        return verdict;
    }
    creature = active_creature_by_id(sim, event.entity);
    if (outcome.is_handled || !creature || player->displacements != displacements) {
        return verdict_changed();
    }
    verdict = verdict_after_plugins(tend(sim, player, creature, text),
                                    outcome.has_use ? verdict_changed() : verdict_ok());
    /* A creature that stands in the way does not keep a mod's item from working. */
    return strcmp(verdict.error, "no_effect") == 0 &&
                   item_is_used_by_mods(player_held_item(sim, player))
               ? use_item_on_nothing(sim, player, player_hand(player)->item)
               : verdict;
}
