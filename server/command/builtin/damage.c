/* The commands that show damaged rows, and give them up. */
#include "server/access/admission.h"
#include "server/access/damaged_rows.h"
#include "server/command/arguments.h"
#include "server/game/machines/machines.h"
#include "server/sim/key_values.h"

static json_t *run_damage_list(Call *call) {
    DamagedRows rows = damaged_rows(call->sim);
    json_t *list = json_array();
    ARRAY_EACH (i, &rows) {
        DamagedRow row = rows.items[i];
        reply_append(list, json_pack("{s:s++,s:s}", "row", row.kind, " ", row.name, "effect",
                                     damage_effect(row)));
    }
    ARRAY_FREE(&rows);
    return reply_ok("{s:o}", "rows", list);
}

/* Returns what holds from now on. */
static const char *clear(Sim *sim, DamagedRow row) {
    if (strcmp(row.kind, "player") == 0) {
        account_start_anew(sim, account_by_name(sim, row.name));
        return "they start anew, without items, a role or a place on the allowlist";
    }
    if (strcmp(row.kind, "option") == 0 && strcmp(row.name, "allowlist") == 0) {
        allowlist_set(sim, true);
        return "the allowlist stays on until allowlist off";
    }
    if (strcmp(row.kind, "ban") != 0 || !bans_remove(sim, row.name)) {
        kv_set(sim, row.kind, row.name, NULL);
        stations_resume_all(sim);
    }
    return "it is removed";
}

static json_t *run_damage_clear(Call *call) {
    Sim *sim = call->sim;
    DamagedRows rows = damaged_rows(sim);
    const char *outcome = NULL;
    for (size_t i = 0; i < rows.count && !outcome; i++) {
        char *words = text_format("%s %s", rows.items[i].kind, rows.items[i].name);
        outcome = strcmp(words, call->values[0].text) == 0 ? clear(sim, rows.items[i]) : NULL;
        free(words);
    }
    ARRAY_FREE(&rows);
    return outcome
               ? reply_ok("{s:s}", "outcome", outcome)
               : reply_error("not_damaged", "damage list has no row \"%s\"", call->values[0].text);
}

/* clang-format off */
const Command damage_commands[] = {
    {"damage list", ROLE_MODERATOR, COMMAND_LOOKS, run_damage_list,
     "List the damaged rules and players, and what they close", "damage list",
     .says = "[{each rows}The row \"{row}\" is damaged, so {effect}.|No rule or player is "
             "damaged.]"},
    {"damage clear", ROLE_ADMIN, COMMAND_SAVES, run_damage_clear,
     "Give up a damaged row", "damage clear area farm",
     {{"ROW", &text_argument}},
     .says = "Gave up {ROW}: {outcome}."},
    {0},
};
/* clang-format on */
