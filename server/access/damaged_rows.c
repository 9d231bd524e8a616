#include "server/access/damaged_rows.h"

#include "server/access/accounts.h"
#include "server/sim/key_values.h"

DamagedRows damaged_rows(const Sim *sim) {
    DamagedRows rows = {0};
    const char *kind, *name;
    json_t *of_kind, *value;
    json_object_foreach(kv_all(sim), kind, of_kind) {
        json_object_foreach(of_kind, name, value) {
            if (kv_is_damaged(value)) {
                ARRAY_PUSH(&rows, (DamagedRow){kind, name});
            }
        }
    }
    size_t cursor = 0;
    for (const Account *account; (account = accounts_next(sim, &cursor));) {
        if (account->is_damaged) {
            ARRAY_PUSH(&rows, (DamagedRow){"player", account->name});
        }
    }
    return rows;
}

const char *damage_effect(DamagedRow row) {
    static const struct {
        const char *kind, *name, *effect;
    } effects[] = {
        {"ban", NULL, "the ban has no end"},
        {"area", NULL, "only moderators can change land that is in no other area"},
        {"player", NULL, "they cannot join"},
        {"mute", NULL, "the mute has no end"},
        {"ignore", NULL, "they ignore nobody"},
        {"permissions", NULL, "they have no permission in any mod"},
        {"homes", NULL, "they have no homes"},
        {"spectator", NULL, "they stay where they are when they stop spectating"},
        {"visits", NULL, "when they were here is not known"},
        {"looted", NULL, "that chest stays empty"},
        {"ticket", NULL, "it counts as used"},
        {"option", "allowlist", "the allowlist is on"},
        {"option", NULL, "it counts as unset"},
    };
    for (size_t i = 0; i < COUNT_OF(effects); i++) {
        if (strcmp(effects[i].kind, row.kind) == 0 &&
            (!effects[i].name || strcmp(effects[i].name, row.name) == 0)) {
            return effects[i].effect;
        }
    }
    return "reading it is an error";
}

static void report_all(Sim *sim, Database *database) {
    (void)database;
    DamagedRows rows = damaged_rows(sim);
    ARRAY_EACH (i, &rows) {
        DamagedRow row = rows.items[i];
        damage_report(
            world_damage(sim->world),
            "the row \"%s %s\" is damaged, so %s, until it is set again or an admin types: "
            "damage clear %s %s",
            row.kind, row.name, damage_effect(row), row.kind, row.name);
    }
    ARRAY_FREE(&rows);
}

const Feature damaged_rows_feature = {.start = report_all};
