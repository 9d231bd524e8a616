#include "server/access/accounts.h"

#include <search.h>
#include <sodium.h>

#include "server/sim/commits.h"

typedef struct {
    Map by_id;
    void *by_name, *by_key; /* search trees, since players choose what they are sorted by */
    uint32_t last_id;
    List to_save;
} Accounts;

const char *const role_names[] = {"guest", "player", "moderator", "admin", NULL};

extern const Feature accounts_feature;

static Accounts *accounts_of(const Sim *sim) {
    return sim_state(sim, &accounts_feature);
}

static int compare_names(const void *a, const void *b) {
    return strcasecmp(((const Account *)a)->name, ((const Account *)b)->name);
}

static int compare_keys(const void *a, const void *b) {
    return memcmp(((const Account *)a)->key, ((const Account *)b)->key, PLAYER_KEY_SIZE);
}

static Account *add(Sim *sim, const PlayerRow *row) {
    Account *account = NEW(Account);
    *account = (Account){row->id,
                         .is_damaged = row->is_damaged,
                         .role = row->role,
                         .is_allowed = row->is_allowed,
                         .claim_until = row->claim_until,
                         .mode = row->mode,
                         .inventory.selected = row->selected,
                         .feet = row->feet,
                         .look = row->look,
                         .has_landed = row->landed};
    memcpy(account->name, row->name, sizeof account->name);
    memcpy(account->key, row->key, sizeof account->key);
    memcpy(account->claim_hash, row->claim_hash, sizeof account->claim_hash);
    memcpy(account->inventory.slots, row->slots, sizeof row->slots);
    memcpy(account->inventory.worn, row->worn, sizeof row->worn);
    account->vitals = row->vitals;
    for (int i = 0; i < row->grave_count; i++) {
        ARRAY_PUSH(&account->graves, row->graves[i]);
    }

    Accounts *accounts = accounts_of(sim);
    accounts->last_id = MAX_OF(accounts->last_id, account->id);
    map_put(&accounts->by_id, account->id, account);
    memory_checked(tsearch(account, &accounts->by_name, compare_names));
    memory_checked(tsearch(account, &accounts->by_key, compare_keys));
    return account;
}

static PlayerRow row_of(const Account *account) {
    PlayerRow row = {account->id,
                     .mode = account->mode,
                     .feet = account->feet,
                     .look = account->look,
                     .landed = account->has_landed,
                     .selected = account->inventory.selected,
                     .role = account->role,
                     .is_allowed = account->is_allowed,
                     .claim_until = account->claim_until};
    memcpy(row.name, account->name, sizeof row.name);
    memcpy(row.key, account->key, sizeof row.key);
    memcpy(row.claim_hash, account->claim_hash, sizeof row.claim_hash);
    memcpy(row.slots, account->inventory.slots, sizeof row.slots);
    memcpy(row.worn, account->inventory.worn, sizeof row.worn);
    row.vitals = account->vitals;
    ARRAY_EACH (i, &account->graves) {
        if (grave_exists(&account->graves.items[i])) {
            row.graves[row.grave_count++] = account->graves.items[i];
        }
    }
    return row;
}

Account *account_create(Sim *sim, const char *name) {
    PlayerRow row = {accounts_of(sim)->last_id + 1};
    text_print(row.name, sizeof row.name, "%s", name);
    randombytes_buf(row.key, sizeof row.key);
    return add(sim, &row);
}

Account *account_by_id(const Sim *sim, uint32_t id) {
    return map_get(&accounts_of(sim)->by_id, id);
}

Account *account_by_name(const Sim *sim, const char *name) {
    Account wanted;
    text_print(wanted.name, sizeof wanted.name, "%s", name);
    Account **found = tfind(&wanted, &accounts_of(sim)->by_name, compare_names);
    return found && strlen(name) <= PLAYER_NAME_MAX ? *found : NULL;
}

Account *account_by_key(const Sim *sim, const uint8_t key[PLAYER_KEY_SIZE]) {
    Account wanted;
    memcpy(wanted.key, key, PLAYER_KEY_SIZE);
    Account **found = tfind(&wanted, &accounts_of(sim)->by_key, compare_keys);
    return found ? *found : NULL;
}

Account *accounts_next(const Sim *sim, size_t *cursor) {
    return map_next(&accounts_of(sim)->by_id, cursor);
}

void account_save_later(Sim *sim, Account *account) {
    list_append(&accounts_of(sim)->to_save, &account->to_save);
}

void account_changed(Sim *sim, Account *account) {
    account_save_later(sim, account);
    commit_soon(sim);
}

void account_change_key(Sim *sim, Account *account, const uint8_t key[PLAYER_KEY_SIZE]) {
    tdelete(account, &accounts_of(sim)->by_key, compare_keys);
    memcpy(account->key, key, PLAYER_KEY_SIZE);
    memory_checked(tsearch(account, &accounts_of(sim)->by_key, compare_keys));
}

static bool add_advancement(Account *account, const char *machine) {
    ARRAY_EACH (i, &account->advancements) {
        if (strcmp(account->advancements.items[i], machine) == 0) {
            return false;
        }
    }
    ARRAY_PUSH(&account->advancements, text_copy(machine));
    return true;
}

bool account_advance(Sim *sim, Account *account, const char *machine) {
    bool is_new = add_advancement(account, machine);
    if (is_new) {
        advancement_row_add(commit_rows(sim), account->id, machine);
    }
    return is_new;
}

Role account_role(const Sim *sim, const Account *account) {
    return account->role ? account->role : (Role)(ROLE_GUEST + sim->settings->default_role);
}

static void load_advancement(void *sim, uint32_t player, const char *machine) {
    Account *account = account_by_id(sim, player);
    if (account) {
        add_advancement(account, machine);
    }
}

static void start(Sim *sim, Database *database) {
    PlayerRows rows = {0};
    player_rows_read(database, sim->content->items.count, &rows);
    for (size_t i = 0; i < rows.count && !database->failed; i++) {
        add(sim, &rows.items[i]);
    }
    ARRAY_FREE(&rows);
    advancement_rows_read(database, load_advancement, sim);
}

static void tick(Sim *sim) {
    if (sim->real_tick % TICKS_PER_SECOND == 0 && accounts_of(sim)->to_save.first) {
        commit_soon(sim);
    }
}

static void fill_batch(Sim *sim, SaveBatch *batch) {
    for (List *to_save = &accounts_of(sim)->to_save; to_save->first;) {
        Account *account = LIST_OWNER(list_take_first(to_save), Account, to_save);
        if (account->entity) {
            account->feet = account->entity->motion.feet;
            account->look = account->entity->look;
        }
        if (!account->is_damaged) {
            ARRAY_PUSH(&batch->players, row_of(account));
        }
    }
}

static void batch_failed(Sim *sim, const SaveBatch *batch) {
    ARRAY_EACH (i, &batch->players) {
        account_changed(sim, account_by_id(sim, batch->players.items[i].id));
    }
}

static void keep(void *account) {
    (void)account;
}

static void free_account(Account *account) {
    text_list_free(&account->advancements);
    ARRAY_FREE(&account->graves);
    free(account);
}

static void free_state(void *state) {
    Accounts *accounts = state;
    tdestroy(accounts->by_name, keep);
    tdestroy(accounts->by_key, keep);
    MAP_FREE_WITH(&accounts->by_id, free_account);
}

const Feature accounts_feature = {sizeof(Accounts),
                                  start,
                                  .real_tick = tick,
                                  .fill_batch = fill_batch,
                                  .batch_failed = batch_failed,
                                  .free = free_state};
