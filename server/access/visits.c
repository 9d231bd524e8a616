#include "server/access/visits.h"

#include "server/sim/key_values.h"

/* A row is {"first": TIME, "last": TIME, "from": [[ADDRESS, TIME], ...]}, newest first. */
#define KIND "visits"

enum { ADDRESSES_MAX = 8, FORGETTING_TICKS = 600 * TICKS_PER_SECOND };

static json_t *row_of(const Sim *sim, const Account *account) {
    return json_object_get(kv_kind(sim, KIND), account->name);
}

static json_int_t address_of(const json_t *use) {
    return json_integer_value(json_array_get(use, 0));
}

static bool has_address(const json_t *uses, json_int_t address) {
    bool found = false;
    for (size_t i = 0; i < json_array_size(uses); i++) {
        found |= address_of(json_array_get(uses, i)) == address;
    }
    return found;
}

/* Appends to `kept` the row's other addresses that are still remembered, and returns it. */
static json_t *keep_uses(const Sim *sim, const json_t *row, json_t *kept) {
    int64_t since = sim->now - (int64_t)sim->settings->history_days * DAY_SECONDS;
    json_t *uses = json_object_get(row, "from"), *use;
    size_t index;
    json_array_foreach(uses, index, use) {
        int64_t time = json_integer_value(json_array_get(use, 1));
        if (time > since && time < sim->now + DAY_SECONDS &&
            json_array_size(kept) < ADDRESSES_MAX && !has_address(kept, address_of(use))) {
            reply_append(kept, json_incref(use));
        }
    }
    return kept;
}

static Seen seen_in(const json_t *row) {
    return (Seen){json_integer_value(json_object_get(row, "first")),
                  json_integer_value(json_object_get(row, "last"))};
}

/* Takes `uses`. */
static void write_row(Sim *sim, const Account *account, Seen seen, json_t *uses) {
    kv_set(sim, KIND, account->name,
           memory_checked(json_pack("{s:I,s:I,s:o}", "first", (json_int_t)seen.first, "last",
                                    (json_int_t)seen.last, "from", uses)));
}

void visits_note(Sim *sim, const Account *account, IpAddress address, bool is_first) {
    const json_t *row = row_of(sim, account);
    json_t *uses = memory_checked(json_array());
    if (sim->settings->history_days) {
        reply_append(uses,
                     json_pack("[I,I]", (json_int_t)ip_limit_key(address), (json_int_t)sim->now));
    }
    Seen seen = {is_first && !row ? sim->now : seen_in(row).first, sim->now};
    write_row(sim, account, seen, keep_uses(sim, row, uses));
}

Seen visits_seen(const Sim *sim, const Account *account) {
    Seen seen = seen_in(row_of(sim, account));
    seen.last = account->entity ? sim->now : seen.last;
    return seen;
}

bool visits_last_address(const Sim *sim, const Account *account, uint64_t *address) {
    const json_t *use = json_array_get(json_object_get(row_of(sim, account), "from"), 0);
    *address = (uint64_t)address_of(use);
    return use != NULL;
}

json_t *visits_same_address(const Sim *sim, const Account *account) {
    const json_t *own = row_of(sim, account), *own_uses = json_object_get(own, "from");
    ARRAY(const char *) names = {0};
    const char *name;
    json_t *rows = kv_kind(sim, KIND), *row;
    json_object_foreach(rows, name, row) {
        const json_t *uses = row == own ? NULL : json_object_get(row, "from");
        for (size_t i = 0; i < json_array_size(uses); i++) {
            if (has_address(own_uses, address_of(json_array_get(uses, i)))) {
                ARRAY_PUSH(&names, name);
            }
        }
    }
    json_t *list = reply_names(names.items, names.count);
    ARRAY_FREE(&names);
    return list;
}

/* Each tick takes the next account, so that a server with many never stops to go through all. */
static void tick(Sim *sim) {
    for (uint32_t id = (uint32_t)(sim->real_tick % FORGETTING_TICKS) + 1; account_by_id(sim, id);
         id += FORGETTING_TICKS) {
        const Account *account = account_by_id(sim, id);
        const json_t *row = row_of(sim, account);
        json_t *kept = keep_uses(sim, row, memory_checked(json_array()));
        if (json_array_size(kept) < json_array_size(json_object_get(row, "from"))) {
            write_row(sim, account, seen_in(row), kept);
        } else {
            json_decref(kept);
        }
    }
}

const Feature visits_feature = {.real_tick = tick};
