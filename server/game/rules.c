#include "server/game/rules.h"

#include "server/game/areas.h"
#include "server/game/bans.h"
#include "server/report/log.h"
#include "storage/rule_rows.h"

static void put_option(Game *game, const char *name, json_t *value) {
    memory_checked(json_object_set(game->options, name, value) == 0 ? game : NULL);
}

static void load_rule(void *context, const char *kind, const char *name, const Bytes *text) {
    Game *game = context;
    json_t *rule =
        text && text->size ? json_loadb((const char *)text->data, text->size, 0, NULL) : NULL;
    bool loaded = json_is_object(rule);
    if (loaded && strcmp(kind, "ban") == 0) {
        loaded = bans_load(game, name, rule);
    } else if (loaded && strcmp(kind, "area") == 0) {
        loaded = areas_load(game, name, rule);
    } else if (loaded && strcmp(kind, "option") == 0) {
        put_option(game, name, rule);
    }
    if (!loaded) {
        log_line(LOG_ERROR, "the row of the %s %s is damaged, so it is not in force: set it again",
                 kind, name);
    }
    json_decref(rule);
}

void rules_load(Game *game, Database *database) {
    game->options = memory_checked(json_object());
    rule_rows_read(database, load_rule, game);
}

void rules_free(Game *game) {
    json_decref(game->options);
    bans_free(game);
    areas_free(game);
}

void rules_store(Game *game, const char *kind, const char *name, json_t *rule) {
    char *text = rule ? reply_text(rule) : NULL;
    rule_row_set(&game->saving.changes, kind, name, text);
    game->saving.wanted = true;
    free(text);
}

json_t *rules_option(const Game *game, const char *name) {
    return json_object_get(game->options, name);
}

void rules_set_option(Game *game, const char *name, json_t *value) {
    put_option(game, name, memory_checked(value));
    rules_store(game, "option", name, value);
}

Column game_spawn(const Game *game) {
    Column set;
    json_t *option = rules_option(game, "spawn");
    return option && json_unpack(option, "{s:i,s:i}", "x", &set.x, "z", &set.z) == 0 ? set
                                                                                     : game->spawn;
}
