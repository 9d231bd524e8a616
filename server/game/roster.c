#include "server/game/roster.h"

#include <search.h>
#include <string.h>

#include "base/numbers.h"
#include "base/text.h"

const char *const role_names[] = {"guest", "player", "moderator", "admin", NULL};

static int compare_names(const void *a, const void *b) {
    return strcasecmp(((const Account *)a)->row.name, ((const Account *)b)->row.name);
}

static int compare_keys(const void *a, const void *b) {
    return memcmp(((const Account *)a)->row.key, ((const Account *)b)->row.key, PLAYER_KEY_SIZE);
}

Account *roster_add(Roster *roster, PlayerRow row) {
    Account *account = NEW(Account);
    account->row = row;
    account->row.id = row.id ? row.id : roster->last_id + 1;
    roster->last_id = MAX_OF(roster->last_id, account->row.id);
    map_put(&roster->by_id, account->row.id, account);
    memory_checked(tsearch(account, &roster->by_name, compare_names));
    memory_checked(tsearch(account, &roster->by_key, compare_keys));
    return account;
}

static void keep(void *account) {
    (void)account;
}

void roster_free(Roster *roster) {
    tdestroy(roster->by_name, keep);
    tdestroy(roster->by_key, keep);
    size_t cursor = 0;
    for (Account *account; (account = map_next(&roster->by_id, &cursor));) {
        text_list_free(&account->advancements);
        free(account);
    }
    map_free(&roster->by_id);
}

Account *roster_by_id(const Roster *roster, uint32_t id) {
    return map_get(&roster->by_id, id);
}

Account *roster_by_name(const Roster *roster, const char *name) {
    Account wanted;
    text_print(wanted.row.name, sizeof wanted.row.name, "%s", name);
    Account **found = tfind(&wanted, &roster->by_name, compare_names);
    return found && strlen(name) <= PLAYER_NAME_MAX ? *found : NULL;
}

Account *roster_by_key(const Roster *roster, const uint8_t key[PLAYER_KEY_SIZE]) {
    Account wanted;
    memcpy(wanted.row.key, key, PLAYER_KEY_SIZE);
    Account **found = tfind(&wanted, &roster->by_key, compare_keys);
    return found ? *found : NULL;
}

bool roster_advance(Account *account, const char *machine) {
    ARRAY_EACH (i, &account->advancements) {
        if (strcmp(account->advancements.items[i], machine) == 0) {
            return false;
        }
    }
    ARRAY_PUSH(&account->advancements, text_copy(machine));
    return true;
}

void roster_change_key(Roster *roster, Account *account, const uint8_t key[PLAYER_KEY_SIZE]) {
    tdelete(account, &roster->by_key, compare_keys);
    memcpy(account->row.key, key, PLAYER_KEY_SIZE);
    memory_checked(tsearch(account, &roster->by_key, compare_keys));
}
