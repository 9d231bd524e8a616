#include "server/access/permissions.h"

#include "server/sim/key_values.h"

bool permission_name_is_valid(const char *name) {
    size_t size = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_.");
    return !name[size] && size <= PERMISSION_NAME_MAX && strchr(name, '.') && name[0] != '.' &&
           name[size - 1] != '.';
}

const Permission *permission_find(const Permissions *permissions, const char *name) {
    ARRAY_EACH (i, permissions) {
        if (strcmp(permissions->items[i].name, name) == 0) {
            return &permissions->items[i];
        }
    }
    return NULL;
}

json_t *permissions_decided(const Sim *sim, const Account *account) {
    return kv_names(sim, "permissions", account->name);
}

bool permissions_are_damaged(const Sim *sim, const Account *account) {
    return kv_is_damaged(json_object_get(kv_kind(sim, "permissions"), account->name));
}

bool permission_holds(const Sim *sim, const Account *account, const char *name, Role role) {
    const json_t *decision = json_object_get(permissions_decided(sim, account), name);
    return decision ? json_is_true(decision)
                    : account_role(sim, account) >= role && !permissions_are_damaged(sim, account);
}

void permission_decide(Sim *sim, const Account *account, const char *name, json_t *decision) {
    kv_set_name(sim, "permissions", account->name, name, decision);
}
