#include "server/admin/damage_commands.h"

#include "server/game/admission.h"
#include "server/game/areas.h"
#include "server/game/bans.h"
#include "server/game/saving.h"
#include "server/game/stations.h"

typedef struct {
    const char *kind, *name; /* borrowed from the rules or the roster */
} DamagedRow;

typedef ARRAY(DamagedRow) DamagedRows;

static DamagedRows damaged_rows(const Game *game) {
    DamagedRows rows = {0};
    const char *kind, *name;
    json_t *of_kind, *rule;
    json_object_foreach(game->rules, kind, of_kind) {
        json_object_foreach(of_kind, name, rule) {
            if (rule_is_damaged(rule)) {
                ARRAY_PUSH(&rows, (DamagedRow){kind, name});
            }
        }
    }
    size_t cursor = 0;
    for (const Account *account; (account = map_next(&game->roster.by_id, &cursor));) {
        if (account->row.is_damaged) {
            ARRAY_PUSH(&rows, (DamagedRow){"player", account->row.name});
        }
    }
    return rows;
}

json_t *run_damage_list(Call *call) {
    DamagedRows rows = damaged_rows(call->admin->game);
    json_t *list = json_array();
    ARRAY_EACH (i, &rows) {
        DamagedRow row = rows.items[i];
        reply_append(list, json_pack("{s:s++,s:s}", "row", row.kind, " ", row.name, "effect",
                                     damage_effect(row.kind, row.name)));
    }
    ARRAY_FREE(&rows);
    return reply_ok("{s:o}", "rows", list);
}

/* Returns what holds from now on. */
static const char *clear(Game *game, DamagedRow row) {
    if (strcmp(row.kind, "player") == 0) {
        account_start_anew(game, roster_by_name(&game->roster, row.name));
        return "they start anew, without items, a role or a place on the allowlist";
    }
    if (strcmp(row.kind, "option") == 0 && strcmp(row.name, "allowlist") == 0) {
        allowlist_set(game, true);
        return "the allowlist stays on until allowlist off";
    }
    if (strcmp(row.kind, "ban") != 0 || !bans_remove(game, row.name)) {
        rules_set(game, row.kind, row.name, NULL);
        stations_resume_all(game);
    }
    return "it is removed";
}

json_t *run_damage_clear(Call *call) {
    Game *game = call->admin->game;
    DamagedRows rows = damaged_rows(game);
    const char *outcome = NULL;
    for (size_t i = 0; i < rows.count && !outcome; i++) {
        char *words = text_format("%s %s", rows.items[i].kind, rows.items[i].name);
        outcome = strcmp(words, call->text) == 0 ? clear(game, rows.items[i]) : NULL;
        free(words);
    }
    ARRAY_FREE(&rows);
    return outcome ? reply_ok("{s:s}", "outcome", outcome)
                   : reply_error("not_damaged", "damage list has no row \"%s\"", call->text);
}
