#include "server/game/game.h"

#include "server/game/admission.h"
#include "server/game/daytime.h"
#include "server/game/ground.h"
#include "server/game/history.h"
#include "server/game/movement.h"
#include "server/game/rules.h"
#include "server/game/saving.h"
#include "server/game/stations.h"
#include "server/game/ticking.h"
#include "server/game/water.h"
#include "server/report/log.h"

static void add_advancement(void *roster, uint32_t player, const char *machine) {
    Account *account = roster_by_id(roster, player);
    if (account) {
        roster_advance(account, machine);
    }
}

static bool load(Game *game, Database *database, Error *error) {
    PlayerRows rows = {0};
    database_begin(database);
    player_rows_read(database, game->content->items.count, &rows);
    for (size_t i = 0; i < rows.count && !database->failed; i++) {
        roster_add(&game->roster, rows.items[i]);
        if (rows.items[i].is_damaged) {
            report_damaged_row(game, "player", rows.items[i].name);
        }
    }
    ARRAY_FREE(&rows);
    advancement_rows_read(database, add_advancement, &game->roster);
    rules_load(game, database);
    forceload_rows_read(database, &game->forced);
    game->saving.chunks_stored = state_chunk_count(database);
    Clock clock = state_read_clock(database);
    game->tick = (uint64_t)clock.age;
    game->day_offset = clock.day_offset;
    return database_end(database, error);
}

static void report_missing(const Content *content) {
    ARRAY_EACH (id, &content->blocks) {
        if (content->blocks.items[id].missing) {
            log_line(LOG_WARNING, "the block %s is no longer defined; the world keeps it",
                     content->blocks.items[id].text);
        }
    }
    ARRAY_EACH (id, &content->items) {
        if (content->items.items[id].missing) {
            log_line(LOG_WARNING, "the item %s is no longer defined; the world keeps it",
                     content->items.items[id].name);
        }
    }
}

static void free_game(Game *game) {
    if (game->saving.writer) {
        writer_stop(game->saving.writer);
    }
    if (game->world) {
        world_destroy(game->world);
    }
    row_changes_free(&game->saving.changes);
    water_free(game);
    map_free(&game->ticking);
    ARRAY_FREE(&game->forced);
    rules_free(game);
    ARRAY_FREE(&game->deeds);
    ARRAY_FREE(&game->events.waiting);
    ARRAY_FREE(&game->added_commands);
    ARRAY_FREE(&game->network);
    roster_free(&game->roster);
    ARRAY_FREE(&game->players);
    free(game);
}

Game *game_create(const Setup *setup, const Settings *settings, Wake wake, Error *error) {
    Game *game = NEW(Game);
    game->setup = setup;
    game->settings = settings;
    game->content = &setup->content;
    WorldLimits limits = {(size_t)settings->chunk_cache_mib << 20,
                          (size_t)settings->send_cache_mib << 20};
    game->world = world_create(setup, limits, wake, error);
    if (game->world && load(game, setup->database, error)) {
        game->saving.writer = writer_start(setup->database, wake, error);
    }
    if (!game->saving.writer) {
        free_game(game);
        return NULL;
    }
    game->space = world_space(game->world);
    report_missing(game->content);
    water_init(game);
    ARRAY_EACH (i, &game->forced) {
        ticking_hold(game, game->forced.items[i], FORCED_PRIORITY);
    }
    game->spawn = generator_spawn(setup->generator);
    game->random = game->roster.last_id;
    return game;
}

bool game_destroy(Game *game, Error *error) {
    ARRAY_EACH (i, &game->forced) {
        ticking_release(game, game->forced.items[i]);
    }
    bool saved = saving_finish(game, error);
    free_game(game);
    return saved;
}

static void pick_up(Game *game, Player *player) {
    if (!player->held && !game->saving.failing &&
        account_role(game, player->account) > ROLE_GUEST) {
        ground_pick_up(game, player);
    }
}

void game_move(Game *game, Player *player) {
    int64_t before = player->last_input;
    movement_take_inputs(game, player);
    if (player->last_input != before) {
        pick_up(game, player);
    }
}

void game_tick(Game *game) {
    game->tick++;
    ARRAY_EACH (i, &game->players) {
        Player *player = game->players.items[i];
        bool has_had_turn = player->steps_since_tick && !player->input_count;
        movement_tick(game, player);
        if (!has_had_turn) {
            pick_up(game, player);
        }
    }
    ticking_start_loaded(game);
    water_tick(game);
    stations_tick(game);
    daytime_tick(game);
    history_tick(game);
    saving_tick(game);
    if (game->tick % READ_RETRY_TICKS == 0) {
        world_retry(game->world);
    }
}

void game_advance(Game *game) {
    world_advance(game->world, false);
    saving_collect(game);
}

void game_start_work(Game *game) {
    world_start_jobs(game->world);
    saving_start(game);
}
