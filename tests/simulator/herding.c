/* What players and the admin do with creatures. */
#include "tests/simulator/simulation.h"

enum { SEEN_MAX = 32, ENOUGH_SUMMONED = 4 };

typedef struct {
    Simulation *run;
    Visitor *visitor;
    HamletCreature creature;
    HamletTarget target;
} Encounter;

/* Any within reach and sight that trades or does not, as asked, and has none of those flags. */
static bool meet(Encounter *meeting, bool trades, int flags) {
    HamletClient *client = meeting->visitor->client;
    HamletCreature seen[SEEN_MAX];
    int count = MIN_OF(hamlet_creatures(client, seen, SEEN_MAX), SEEN_MAX);
    int first = between(&meeting->run->random, 0, SEEN_MAX), last_met = meeting->creature.id;
    for (int i = 0; i < count; i++) {
        HamletCreatureKind kind;
        meeting->creature = seen[(first + i) % count];
        meeting->target = (HamletTarget){.id = meeting->creature.id};
        if (hamlet_creature_kind(client, meeting->creature.kind, &kind) && kind.trades == trades &&
            !(meeting->creature.flags & (flags | HAMLET_DYING)) &&
            meeting->creature.id != last_met && hamlet_target_at(client, &meeting->target)) {
            return true;
        }
    }
    return false;
}

static bool use(const Encounter *meeting, const char *item, const char *name, Act deed) {
    Visitor *visitor = meeting->visitor;
    bool is_held = visitor_hold(meeting->run, visitor, item);
    if (is_held) {
        visitor_expect(visitor, hamlet_interact(visitor->client, &meeting->target, name), deed);
    }
    return is_held;
}

static bool attack(Encounter *meeting) {
    Visitor *visitor = meeting->visitor;
    bool is_met = meet(meeting, one_in(&meeting->run->random, 5), HAMLET_IN_LOVE) &&
                  visitor_hold(meeting->run, visitor, "lasting_sword");
    if (is_met) {
        visitor_expect(visitor, hamlet_attack(visitor->client, &meeting->target), ACT_ATTACK);
    }
    return is_met;
}

/* The young are not fed, since one that grew up would be worth more. */
static bool feed_two(Encounter *meeting) {
    int fed = 0;
    while (fed < 2 && meet(meeting, false, HAMLET_YOUNG | HAMLET_IN_LOVE) &&
           use(meeting, "goat_feed", "", ACT_FEED)) {
        fed++;
    }
    return fed;
}

static bool shear(Encounter *meeting) {
    return meet(meeting, false, HAMLET_SHORN) && use(meeting, "lasting_shears", "", ACT_SHEAR);
}

/* Or takes the lead off. */
static bool lead(Encounter *meeting) {
    return meet(meeting, false, 0) && use(meeting, "lead", "", ACT_LEAD);
}

static bool name(Encounter *meeting) {
    static const char *const names[] = {"Billy", "Nanny", "Heidrun", "Amalthea"};
    return meet(meeting, false, 0) &&
           use(meeting, "name_tag", ANY_OF(&meeting->run->random, names), ACT_NAME);
}

static bool trade(Encounter *meeting) {
    Visitor *visitor = meeting->visitor;
    HamletTrader trader;
    if (!hamlet_trader(visitor->client, &trader)) {
        return meet(meeting, true, 0) && visitor_hold(meeting->run, visitor, "lasting_sword") &&
               hamlet_interact(visitor->client, &meeting->target, "");
    }
    int number = between(&meeting->run->random, 0, trader.count - 1);
    visitor_expect(visitor,
                   hamlet_trade(visitor->client, number, between(&meeting->run->random, 1, 2)),
                   ACT_TRADE);
    return true;
}

bool herding_play(Simulation *run, Visitor *visitor) {
    static bool (*const deeds[])(Encounter *) = {attack,   attack,   attack, feed_two,
                                                 feed_two, feed_two, shear,  lead,
                                                 name,     trade,    trade,  trade};
    return ANY_OF(&run->random, deeds)(&(Encounter){run, visitor});
}

static const struct {
    const char *item;
    int count;
} kit[] = {{"lasting_sword", 1}, {"lasting_shears", 1}, {"goat_feed", 32}, {"lead", 3},
           {"name_tag", 16},     {"goat_meat", 8},      {"goat_token", 4}};

void herding_prepare(Simulation *run) {
    for (const Visitor *visitor = run->visitors; visitor < run->visitors + VISITORS; visitor++) {
        for (size_t i = 0; i < COUNT_OF(kit); i++) {
            commands_type(run, "give %s %s %d", visitor->name, kit[i].item, kit[i].count);
        }
    }
}

static int summoned_count(const Herd *herd) {
    int count = 0;
    ARRAY_EACH (i, &herd->heads) {
        count += herd->heads.items[i].key < CREATURE_IDS_END && herd->heads.items[i].is_active;
    }
    return count;
}

void herding_type_one(Simulation *run) {
    uint64_t *random = &run->random;
    BlockPos middle = yard_middles[one_in(random, 4)];
    const Herd *herd = &run->surveyor.herd;
    const char *player = ANY_OF(random, run->visitors).name;
    int choice = between(random, 0, 9), item = between(random, 0, COUNT_OF(kit) - 1);
    if (choice < 4) {
        const char *whose = one_in(random, 3) ? player : "";
        commands_type(run, "rollback %s 1h %d %d %d", whose, herd->last_death.x, herd->last_death.z,
                      between(random, 1, 2));
    } else if (choice == 4) {
        commands_type(run, "undo");
    } else if (choice == 5 && summoned_count(herd) < 2 * ENOUGH_SUMMONED && one_in(random, 2)) {
        commands_type(run, "summon ghoul %d %d %d", middle.x - 3, middle.y, middle.z - 2);
    } else if (choice < 8 && summoned_count(herd) < ENOUGH_SUMMONED) {
        commands_type(run, "summon %s %d %d %d 2", one_in(random, 5) ? "pedlar" : "goat",
                      middle.x + 2, middle.y, middle.z - 1);
    } else {
        commands_type(run, "give %s %s %d", player, kit[item].item, kit[item].count);
    }
}
