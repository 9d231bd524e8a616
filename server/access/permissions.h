/* What players may do in mods, by name. What is decided for a player is stored by that name alone,
 * so it waits while its mod is away. */
#pragma once

#include "server/access/accounts.h"
#include "server/report/reply.h"

enum { PERMISSION_NAME_MAX = 63 };

#define PERMISSION_NAME_RULE "up to 63 lower-case letters, digits or _, with a dot, as in shop.edit"

typedef struct {
    char name[PERMISSION_NAME_MAX + 1], help[128];
    Role role; /* the least that has it by default */
} Permission;

typedef ARRAY(Permission) Permissions;

bool permission_name_is_valid(const char *name);
/* NULL if there is none of that name. */
const Permission *permission_find(const Permissions *permissions, const char *name);

/* By what is decided for them, or else by their role. */
bool permission_holds(const Sim *sim, const Account *account, const char *name, Role role);
/* {name: boolean}, or NULL. */
json_t *permissions_decided(const Sim *sim, const Account *account);
/* While the row is damaged they have no permission, and nothing can be decided. */
bool permissions_are_damaged(const Sim *sim, const Account *account);
/* `decision` is true or false; or NULL, to leave it to their role. */
void permission_decide(Sim *sim, const Account *account, const char *name, json_t *decision);
