#include "server/game/vitals/health.h"

#include "server/game/players/movement.h"
#include "server/game/vitals/difficulty.h"
#include "server/sim/commits.h"

enum { IMMUNE_TICKS = TICKS_PER_SECOND / 2, TRUCE_RADIUS = 32 };

static Condition *condition_of(const Player *player) {
    static const Component component = {sizeof(Condition)};
    return entity_component(player->account->entity, &component);
}

bool player_is_mortal(const Sim *sim, const Player *player) {
    return difficulty_of(sim) != DIFFICULTY_PEACEFUL && !player_may_fly(player) &&
           account_role(sim, player->account) != ROLE_GUEST;
}

bool player_can_be_hurt(const Sim *sim, const Player *player) {
    return player_is_mortal(sim, player) && !player->held && !commit_failure(sim);
}

void account_heal(Sim *sim, Account *account) {
    account->vitals.wounds = account->vitals.hunger = 0;
    account_changed(sim, account);
}

bool player_hurt(Sim *sim, Player *player, Harm harm, Verdict *refusal) {
    Account *account = player->account;
    if (!player_can_be_hurt(sim, player) || (harm.cause.player && !sim->settings->pvp)) {
        return REFUSE(refusal, "protected", "%s cannot be hurt", account->name);
    }
    if (sim->real_tick < condition_of(player)->immune_tick) {
        return REFUSE(refusal, "immune", "%s has only just been hit", account->name);
    }
    condition_of(player)->immune_tick = sim->real_tick + IMMUNE_TICKS;
    account->vitals.wounds += harm.points;
    account_save_later(sim, account);
    if (account->vitals.wounds >= HEALTH_MAX) {
        account_heal(sim, account);
        movement_send_to_spawn(sim, player);
    }
    return true;
}
