#include "server/game/players/rights.h"

#include "server/access/border.h"
#include "server/game/players/spectators.h"

bool rights_check_role(const Sim *sim, const Account *account, Verdict *refusal) {
    return account_role(sim, account) != ROLE_GUEST ||
           REFUSE(refusal, "not_allowed", "guests can only look round and chat");
}

Verdict rights_check_block(const Sim *sim, const Account *account, BlockPos block, Right right) {
    Verdict refusal;
    if ((account->entity && !spectator_check(account_player(account), &refusal)) ||
        !border_check(sim, block, &refusal)) {
        return refusal;
    }
    return areas_check_block(sim, account, block, right);
}
