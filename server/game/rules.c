#include "server/game/rules.h"

#include "server/game/areas.h"
#include "server/game/bans.h"
#include "storage/tables/key_value_rows.h"

static void put_rule(Game *game, const char *kind, const char *name, json_t *rule) {
    if (!rules_of_kind(game, kind)) {
        reply_put(game->rules, kind, json_object());
    }
    memory_check_status(json_object_set(rules_of_kind(game, kind), name, rule));
}

bool rule_is_damaged(const json_t *rule) {
    return json_is_true(json_object_get(rule, "damaged"));
}

const char *damage_effect(const char *kind, const char *name) {
    static const struct {
        const char *kind, *name, *effect;
    } effects[] = {
        {"ban", NULL, "the ban has no end"},
        {"area", NULL, "only moderators can change land that is in no other area"},
        {"player", NULL, "they cannot join"},
        {"ticket", NULL, "it counts as used"},
        {"option", "allowlist", "the allowlist is on"},
        {"option", NULL, "it counts as unset"},
    };
    for (size_t i = 0; i < COUNT_OF(effects); i++) {
        if (strcmp(effects[i].kind, kind) == 0 &&
            (!effects[i].name || strcmp(effects[i].name, name) == 0)) {
            return effects[i].effect;
        }
    }
    return "reading it is an error";
}

void report_damaged_row(Game *game, const char *kind, const char *name) {
    damage_report(world_damage(game->world),
                  "the row \"%s %s\" is damaged, so %s, until it is set again or an admin types: "
                  "damage clear %s %s",
                  kind, name, damage_effect(kind, name), kind, name);
}

static void load_damaged_rule(Game *game, const char *kind, const char *name) {
    json_t *mark = memory_checked(json_loads(VALUE_DAMAGED, 0, NULL));
    put_rule(game, kind, name, mark);
    json_decref(mark);
    if (strcmp(kind, "ban") == 0) {
        bans_load_damaged(game, name);
    }
    report_damaged_row(game, kind, name);
}

static void load_rule(void *context, const char *kind, const char *name, const Bytes *text) {
    Game *game = context;
    json_t *rule =
        text && text->size ? json_loadb((const char *)text->data, text->size, 0, NULL) : NULL;
    bool loaded = json_is_object(rule) && !rule_is_damaged(rule);
    if (loaded && strcmp(kind, "ban") == 0) {
        loaded = bans_load(game, name, rule);
    } else if (loaded && strcmp(kind, "area") == 0) {
        loaded = areas_load(game, name, rule);
    } else if (loaded) {
        put_rule(game, kind, name, rule);
    }
    if (!loaded) {
        load_damaged_rule(game, kind, name);
    }
    json_decref(rule);
}

void rules_load(Game *game, Database *database) {
    game->rules = memory_checked(json_object());
    key_value_rows_read(database, load_rule, game);
}

void rules_free(Game *game) {
    json_decref(game->rules);
    bans_free(game);
    areas_free(game);
}

static void write_rule(Game *game, const char *kind, const char *name, json_t *rule) {
    char *text = rule ? memory_checked(json_dumps(rule, JSON_COMPACT)) : NULL;
    json_decref(rule);
    key_value_row_set(&game->saving.changes, kind, name, text);
    game->saving.wanted = true;
    free(text);
}

void rules_store(Game *game, const char *kind, const char *name, json_t *rule) {
    write_rule(game, kind, name, rule);
    /* Last, since `name` may be its own key. It fails if there was none. */
    (void)json_object_del(rules_of_kind(game, kind), name);
}

json_t *rules_of_kind(const Game *game, const char *kind) {
    return json_object_get(game->rules, kind);
}

void rules_set(Game *game, const char *kind, const char *name, json_t *rule) {
    if (rule) {
        put_rule(game, kind, name, rule);
    }
    (rule ? write_rule : rules_store)(game, kind, name, rule);
}

json_t *rules_option(const Game *game, const char *name) {
    return json_object_get(rules_of_kind(game, "option"), name);
}

void rules_set_option(Game *game, const char *name, json_t *value) {
    rules_set(game, "option", name, memory_checked(value));
}

Column game_spawn(const Game *game) {
    Column set;
    json_t *option = rules_option(game, "spawn");
    return option && json_unpack(option, "{s:i,s:i}", "x", &set.x, "z", &set.z) == 0 ? set
                                                                                     : game->spawn;
}
