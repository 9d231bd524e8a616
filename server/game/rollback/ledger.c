#include "server/game/rollback/ledger.h"

#include "server/sim/key_values.h"

enum { LOOSE_ENDS_MAX = 512 };

static const char *const tally_names[TALLY_COUNT] = {
    "owed",     "wear",        "taken_back",          "followed",  "unmade",   "created",
    "returned", "no_room_for", "picked_up_by_others", "made_good", "recovered"};

Balance *ledger_balance(Ledger *ledger, uint32_t player) {
    ARRAY_EACH (i, &ledger->balances) {
        if (ledger->balances.items[i].player == player) {
            return &ledger->balances.items[i];
        }
    }
    ARRAY_PUSH(&ledger->balances, (Balance){player});
    return &ledger->balances.items[ledger->balances.count - 1];
}

int64_t *balance_tallies(Balance *balance, ItemId item) {
    ARRAY_EACH (i, &balance->lines) {
        if (balance->lines.items[i].item == item) {
            return balance->lines.items[i].tallies;
        }
    }
    ARRAY_PUSH(&balance->lines, (LedgerLine){item});
    return balance->lines.items[balance->lines.count - 1].tallies;
}

void ledger_add_loose_end(Ledger *ledger, LooseEnd end) {
    LooseEnds *ends = &ledger->loose_ends;
    if (end.count <= 0) {
        return;
    }
    size_t kept = 0;
    ARRAY_EACH (i, ends) {
        if (ends->items[i].count || ends->items[i].traced) {
            ends->items[kept++] = ends->items[i];
        }
    }
    if (kept == LOOSE_ENDS_MAX) {
        memmove(ends->items, ends->items + 1, --kept * sizeof end);
    }
    ends->count = kept;
    ARRAY_PUSH(ends, end);
}

LooseEnds loose_ends_copy(const LooseEnds *ends) {
    LooseEnds copy = {0};
    ARRAY_EACH (i, ends) {
        ARRAY_PUSH(&copy, ends->items[i]);
    }
    return copy;
}

void ledger_free(Ledger *ledger) {
    ARRAY_EACH (i, &ledger->balances) {
        ARRAY_FREE(&ledger->balances.items[i].lines);
    }
    ARRAY_FREE(&ledger->balances);
    ARRAY_FREE(&ledger->loose_ends);
    ARRAY_FREE(&ledger->loose_ends_before);
}

static void add_tally(const Sim *sim, const Balance *balance, Tally tally, json_t *list) {
    ARRAY_EACH (i, &balance->lines) {
        const LedgerLine *line = &balance->lines.items[i];
        const char *name = sim->content->items.items[line->item].name;
        if (line->tallies[tally]) {
            reply_put(list, name,
                      json_integer(json_integer_value(json_object_get(list, name)) +
                                   line->tallies[tally]));
        }
    }
}

void ledger_report(const Sim *sim, const Ledger *ledger, json_t *reply) {
    static const Tally shown[] = {TAKEN_BACK,          CREATED,  RETURNED,
                                  NO_ROOM_FOR,         FOLLOWED, UNMADE,
                                  PICKED_UP_BY_OTHERS, MADE_GOOD};
    for (const Tally *tally = shown; tally < shown + COUNT_OF(shown); tally++) {
        json_t *list = memory_checked(json_object());
        ARRAY_EACH (i, &ledger->balances) {
            add_tally(sim, &ledger->balances.items[i], *tally, list);
        }
        reply_put(reply, tally_names[*tally], list);
    }
}

#define LOOSE_END_FORMAT "[i,I,I,I,s,I,I,I,I]"

static json_t *loose_ends_json(const Sim *sim, const LooseEnds *ends) {
    json_t *list = json_array();
    ARRAY_EACH (i, ends) {
        const LooseEnd *end = &ends->items[i];
        reply_append(list, json_pack(LOOSE_END_FORMAT, (int)end->kind, (json_int_t)end->player,
                                     (json_int_t)end->holder, (json_int_t)block_key(end->cell),
                                     sim->content->items.items[end->item].name,
                                     (json_int_t)end->count, (json_int_t)end->row,
                                     (json_int_t)end->time, (json_int_t)end->traced));
    }
    return list;
}

static LooseEnds load_loose_ends(const Sim *sim, json_t *list) {
    LooseEnds ends = {0};
    for (size_t i = 0; i < MIN_OF(json_array_size(list), LOOSE_ENDS_MAX); i++) {
        int kind;
        json_int_t player, holder, key, count, row, time, traced;
        const char *item;
        if (json_unpack(json_array_get(list, i), LOOSE_END_FORMAT, &kind, &player, &holder, &key,
                        &item, &count, &row, &time, &traced) == 0 &&
            kind >= 0 && kind < LOOSE_KIND_COUNT && count >= 0 &&
            item_named(&sim->content->items, item) != ITEM_NONE) {
            ARRAY_PUSH(&ends, ((LooseEnd){(LooseKind)kind, (uint32_t)player, (uint32_t)holder,
                                          block_of_key(key), item_named(&sim->content->items, item),
                                          count, row, time, traced}));
        }
    }
    return ends;
}

void ledger_store(Sim *sim, const Ledger *ledger) {
    json_t *balances = json_array();
    ARRAY_EACH (i, &ledger->balances) {
        json_t *balance = memory_checked(
            json_pack("{s:I}", "player", (json_int_t)ledger->balances.items[i].player));
        for (Tally tally = 0; tally < TALLY_COUNT; tally++) {
            reply_put(balance, tally_names[tally], json_object());
            add_tally(sim, &ledger->balances.items[i], tally,
                      json_object_get(balance, tally_names[tally]));
        }
        reply_append(balances, balance);
    }
    const RollbackScope *scope = &ledger->scope;
    kv_set_option(sim, "rollback",
                  json_pack("{s:I,s:i,s:[I,i,I,b,i,i,i,i],s:o,s:o,s:o}", "number",
                            (json_int_t)ledger->number, "state", (int)ledger->state, "scope",
                            (json_int_t)scope->player, (int)scope->spared_role,
                            (json_int_t)scope->since, scope->has_area, scope->area.min.x,
                            scope->area.min.z, scope->area.max.x, scope->area.max.z, "balances",
                            balances, "loose_ends", loose_ends_json(sim, &ledger->loose_ends),
                            "loose_ends_before", loose_ends_json(sim, &ledger->loose_ends_before)));
}

static void load_balance(const Sim *sim, Ledger *ledger, json_t *stored) {
    Balance *balance =
        ledger_balance(ledger, (uint32_t)json_integer_value(json_object_get(stored, "player")));
    for (Tally tally = 0; tally < TALLY_COUNT; tally++) {
        const char *name;
        json_t *count;
        json_object_foreach(json_object_get(stored, tally_names[tally]), name, count) {
            ItemId item = item_named(&sim->content->items, name);
            if (item != ITEM_NONE) {
                balance_tallies(balance, item)[tally] = json_integer_value(count);
            }
        }
    }
}

Ledger ledger_load(const Sim *sim) {
    json_t *stored = kv_option(sim, "rollback"), *balances = json_object_get(stored, "balances");
    json_int_t state = json_integer_value(json_object_get(stored, "state")), player = 0, since = 0;
    Ledger ledger = {json_integer_value(json_object_get(stored, "number"))};
    int role = 0, has_area = 0;
    Area *area = &ledger.scope.area;
    if (json_unpack(stored, "{s:[I,i,I,b,i,i,i,i]}", "scope", &player, &role, &since, &has_area,
                    &area->min.x, &area->min.z, &area->max.x, &area->max.z) == 0) {
        ledger.state = (LedgerState)CLAMP(state, LEDGER_DONE, LEDGER_UNDONE);
        ledger.scope = (RollbackScope){(uint32_t)player, (Role)role, since, has_area, *area};
    }
    for (size_t i = 0; i < json_array_size(balances); i++) {
        load_balance(sim, &ledger, json_array_get(balances, i));
    }
    if (json_object_get(stored, "player")) { /* a world of 0.1.0 has its one balance at the top */
        load_balance(sim, &ledger, stored);
    }
    ledger.loose_ends = load_loose_ends(sim, json_object_get(stored, "loose_ends"));
    ledger.loose_ends_before = load_loose_ends(sim, json_object_get(stored, "loose_ends_before"));
    return ledger;
}
