/* Players who keep themselves and their areas off the web map. */
#pragma once

#include "server/access/accounts.h"

/* True too if the record of it is damaged. */
bool account_hides_from_map(const Sim *sim, const Account *account);
void account_hide_from_map(Sim *sim, const Account *account, bool hides);
