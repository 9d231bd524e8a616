/* What a player may do with their own hands, wherever they stand. */
#pragma once

#include "server/access/areas.h"

/* False for a guest. */
bool rights_check_role(const Sim *sim, const Account *account, Verdict *refusal);
/* By spectating, the border and areas. Where the land is not loaded, its machines do not count. */
Verdict rights_check_block(const Sim *sim, const Account *account, BlockPos block, Right right);
