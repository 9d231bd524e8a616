#include "server/game/vitals/health.h"

#include "server/access/areas.h"
#include "server/access/spawn.h"
#include "server/game/players/movement.h"
#include "server/game/vitals/armour.h"
#include "server/game/vitals/difficulty.h"
#include "server/sim/commits.h"

enum { IMMUNE_TICKS = TICKS_PER_SECOND / 2, TRUCE_RADIUS = 32 };
/* About a block and a half back, and half of one up. */
enum { PUSH_SPEED = 2200, PUSH_RISE = 1300 };

Condition *player_condition(const Player *player) {
    static const Component component = {sizeof(Condition)};
    return entity_component(player->account->entity, &component);
}

bool player_is_mortal(const Sim *sim, const Player *player) {
    return difficulty_of(sim) != DIFFICULTY_PEACEFUL && !player_may_fly(player) &&
           account_role(sim, player->account) != ROLE_GUEST;
}

/* While saving fails nobody can eat or build, so nobody is hurt either. */
static bool is_exposed(const Sim *sim, const Player *player) {
    return player_is_mortal(sim, player) && !player->held && account_health(player->account) > 0 &&
           !commit_failure(sim);
}

static bool is_fighting(const Sim *sim, const Account *account) {
    return sim->real_tick < account->calm_tick;
}

/* Leaving a fight and joining again earns none. */
static bool is_shielded(const Sim *sim, const Player *player) {
    const Condition *condition = player_condition(player);
    return (!condition->has_arrived || sim->real_tick < condition->shield_tick) &&
           !is_fighting(sim, player->account);
}

bool player_can_be_hurt(const Sim *sim, const Player *player) {
    return is_exposed(sim, player) && !is_shielded(sim, player);
}

bool account_is_in_danger(const Sim *sim, const Account *account) {
    return account->entity && player_is_mortal(sim, account_player(account)) &&
           (is_fighting(sim, account) ||
            (account->vitals.fallen > SAFE_FALL_BLOCKS * UNIT && !account->vitals.is_cushioned));
}

void account_heal(Sim *sim, Account *account) {
    PlayerVitals *vitals = &account->vitals;
    vitals->wounds = vitals->hunger = vitals->exertion = vitals->breath_held = vitals->impact = 0;
    account_changed(sim, account);
}

void account_mend(Sim *sim, Account *account, int points) {
    account->vitals.wounds = MAX_OF(account->vitals.wounds - points, 0);
    account_changed(sim, account);
}

static bool is_near_spawn(const Sim *sim, const Account *account) {
    BlockPos feet = cell_containing(account_feet(account));
    return area_holds(area_around(spawn_column(sim), TRUCE_RADIUS), (Column){feet.x, feet.z});
}

/* Nobody strikes from where they could not be struck back. */
bool pvp_check(const Sim *sim, const Account *attacker, const Account *victim, Verdict *refusal) {
    if (!sim->settings->pvp || attacker == victim) {
        return REFUSE(refusal, "protected", "players cannot hurt each other here");
    }
    if (is_near_spawn(sim, victim) || is_near_spawn(sim, attacker)) {
        return REFUSE(refusal, "protected", "there is no fighting within %d blocks of the spawn",
                      TRUCE_RADIUS);
    }
    return areas_let_build(sim, attacker, cell_containing(account_feet(victim))) ||
           REFUSE(refusal, "protected", "%s is in an area where you may not build", victim->name);
}

static void note_fate(Condition *condition, Harm harm, const Account *attacker) {
    static const char *const fates[] = {
        [HARM_BLOW] = "was slain",   [HARM_ARROW] = "was shot", [HARM_FALL] = "fell from a height",
        [HARM_DROWNING] = "drowned", [HARM_HUNGER] = "starved", [HARM_MOD] = "was slain"};
    if (harm.kind == HARM_BLOCK) {
        text_print(condition->fate, sizeof condition->fate, "died in %.*s",
                   (int)strcspn(harm.block, "["), harm.block);
        return;
    }
    const char *kind = harm.creature && harm.creature[0] ? harm.creature : NULL;
    const char *by = attacker ? " by " : !kind ? "" : strchr("aeiou", *kind) ? " by an " : " by a ";
    text_print(condition->fate, sizeof condition->fate, "%s%s%s", fates[harm.kind], by,
               attacker ? attacker->name
               : kind   ? kind
                        : "");
}

/* Returns what is left of it. Fractions are carried over, so every point of armour counts. */
static int take_blow(Sim *sim, Player *player, Harm harm) {
    static const int percents[] = {
        [DIFFICULTY_EASY] = 50, [DIFFICULTY_NORMAL] = 100, [DIFFICULTY_HARD] = 150};
    Condition *condition = player_condition(player);
    int hundredths = harm.points * (harm.cause.player ? 100 : percents[difficulty_of(sim)]);
    hundredths = condition->bruise + armour_absorb(sim, player->account, hundredths);
    condition->bruise = hundredths % 100;
    condition->immune_tick = sim->real_tick + IMMUNE_TICKS;
    if (harm.pushes) {
        /* One who is in the air already is not lifted further, nor slowed in their fall. */
        const Motion *motion = &player->entity.motion;
        movement_push(player,
                      (Vector){{angle_sine(harm.push_yaw) * PUSH_SPEED / ONE,
                                motion->on_ground ? PUSH_RISE : motion->velocity.axis[AXIS_Y],
                                -angle_cosine(harm.push_yaw) * PUSH_SPEED / ONE}});
    }
    return hundredths / 100;
}

static bool is_a_blow(Harm harm) {
    return harm.kind == HARM_BLOW || harm.kind == HARM_ARROW;
}

static bool check_harm(const Sim *sim, const Player *player, Harm harm, Verdict *refusal) {
    const Account *account = player->account, *attacker = account_by_id(sim, harm.cause.player);
    const Condition *condition = player_condition(player);
    bool is_blow = is_a_blow(harm);
    if (attacker && !pvp_check(sim, attacker, account, refusal)) {
        return false;
    }
    if (!(is_blow ? player_can_be_hurt : is_exposed)(sim, player)) {
        return REFUSE(refusal, "protected", "%s cannot be hurt just now", account->name);
    }
    return !is_blow || sim->real_tick >= condition->immune_tick ||
           REFUSE(refusal, "immune", "%s has only just been hit", account->name);
}

bool player_hurt(Sim *sim, Player *player, Harm harm, Verdict *refusal) {
    Account *account = player->account, *attacker = account_by_id(sim, harm.cause.player);
    Event event = {EVENT_DAMAGE, account->id, true,
                   .place = cell_containing(player->entity.motion.feet)};
    if (!check_harm(sim, player, harm, refusal) ||
        (events_are_heard(sim, EVENT_DAMAGE) && !(events_allow_harm(sim, event, &harm, refusal) &&
                                                  check_harm(sim, player, harm, refusal)))) {
        return false;
    }
    Condition *condition = player_condition(player);
    bool is_blow = is_a_blow(harm);
    int points = is_blow ? take_blow(sim, player, harm) : harm.points;
    if (is_blow) {
        account->calm_tick = sim->real_tick + (uint64_t)FIGHT_SECONDS * TICKS_PER_SECOND;
        if (attacker) { /* which also ends their own shield */
            attacker->calm_tick = account->calm_tick;
        }
    }
    account->vitals.wounds = CLAMP(account->vitals.wounds + points, 0, HEALTH_MAX);
    account_save_later(sim, account);
    condition->hurts++;
    condition->sleep_tick = 0;
    condition->last_harm = harm;
    note_fate(condition, harm, attacker);
    return true;
}
