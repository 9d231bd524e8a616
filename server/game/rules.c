#include "server/game/rules.h"

#include "server/game/areas.h"
#include "server/game/bans.h"
#include "server/report/log.h"
#include "storage/rule_rows.h"

static void put_rule(Game *game, const char *kind, const char *name, json_t *rule) {
    if (!rules_of_kind(game, kind)) {
        reply_put(game->rules, kind, json_object());
    }
    memory_check_status(json_object_set(rules_of_kind(game, kind), name, rule));
}

static void load_rule(void *context, const char *kind, const char *name, const Bytes *text) {
    Game *game = context;
    json_t *rule =
        text && text->size ? json_loadb((const char *)text->data, text->size, 0, NULL) : NULL;
    bool loaded = json_is_object(rule) && text_is_printable(kind, strlen(kind)) &&
                  text_is_printable(name, strlen(name));
    if (loaded && strcmp(kind, "ban") == 0) {
        loaded = bans_load(game, name, rule);
    } else if (loaded && strcmp(kind, "area") == 0) {
        loaded = areas_load(game, name, rule);
    } else if (loaded) {
        put_rule(game, kind, name, rule);
    }
    if (!loaded) {
        log_line(LOG_ERROR, "the row of the %s %s is damaged, so it is not in force: set it again",
                 kind, name);
    }
    json_decref(rule);
}

void rules_load(Game *game, Database *database) {
    game->rules = memory_checked(json_object());
    rule_rows_read(database, load_rule, game);
}

void rules_free(Game *game) {
    json_decref(game->rules);
    bans_free(game);
    areas_free(game);
}

void rules_store(Game *game, const char *kind, const char *name, json_t *rule) {
    char *text = rule ? memory_checked(json_dumps(rule, JSON_COMPACT)) : NULL;
    json_decref(rule);
    rule_row_set(&game->saving.changes, kind, name, text);
    game->saving.wanted = true;
    free(text);
}

json_t *rules_of_kind(const Game *game, const char *kind) {
    return json_object_get(game->rules, kind);
}

void rules_set(Game *game, const char *kind, const char *name, json_t *rule) {
    if (rule) {
        put_rule(game, kind, name, rule);
    }
    rules_store(game, kind, name, rule);
    if (!rule) { /* last, since `name` may be its own key */
        (void)json_object_del(rules_of_kind(game, kind), name); /* fails if it was not there */
    }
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
