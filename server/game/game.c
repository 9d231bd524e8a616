#include "server/game/game.h"

#include "server/game/daytime.h"
#include "server/game/movement.h"
#include "server/game/saving.h"
#include "server/game/ticking.h"
#include "server/game/water.h"

static bool load(Game *game, Database *database, Error *error) {
    PlayerRows rows = {0};
    database_begin(database);
    player_rows_read(database, &rows);
    game->saving.chunks_stored = state_chunk_count(database);
    Clock clock = state_read_clock(database);
    game->tick = (uint64_t)clock.age;
    game->day_offset = clock.day_offset;
    bool loaded = database_end(database, error);
    for (size_t i = 0; i < rows.count && loaded; i++) {
        roster_add(&game->roster, rows.items[i]);
    }
    ARRAY_FREE(&rows);
    return loaded;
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
    roster_free(&game->roster);
    ARRAY_FREE(&game->players);
    free(game);
}

Game *game_create(const Setup *setup, const Settings *settings, Wake wake, Error *error) {
    Game *game = NEW(Game);
    game->settings = settings;
    game->content = &setup->content;
    WorldLimits limits = {(size_t)settings->chunk_cache_mib << 20,
                          (size_t)settings->send_cache_mib << 20};
    if (load(game, setup->database, error)) {
        game->world = world_create(setup, limits, wake, error);
    }
    if (game->world) {
        game->saving.writer = writer_start(setup->database, wake, error);
    }
    if (!game->saving.writer) {
        free_game(game);
        return NULL;
    }
    game->space = world_space(game->world);
    water_init(game);
    game->spawn = generator_spawn(setup->generator);
    game->random = game->roster.last_id;
    return game;
}

bool game_destroy(Game *game, Error *error) {
    bool saved = saving_finish(game, error);
    free_game(game);
    return saved;
}

void game_tick(Game *game) {
    game->tick++;
    ARRAY_EACH (i, &game->players) {
        movement_tick(game, game->players.items[i]);
    }
    ticking_start_loaded(game);
    water_tick(game);
    daytime_tick(game);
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
