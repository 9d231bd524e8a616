#include "tests/unit/client/playing.h"

#include <math.h>

static ARRAY(Game *) games;
static uint64_t now_ms = 1000;

static void ignore_land(void *context, const HamletEvent *event) {
    (void)context, (void)event;
}

void play_ticks(int count) {
    for (int tick = 0; tick < count; tick++) {
        host_tick();
        now_ms += HAMLET_STEP_MS;
        ARRAY_EACH (i, &games) {
            game_receive(games.items[i], now_ms);
            game_update(games.items[i]);
        }
    }
}

Game *play_join(const char *name, bool server_is_old) {
    Game *game = NEW(Game);
    game->name = name;
    game->player.session.client = host_connect(name, server_is_old);
    game->view_chunks = 1;
    game->land_changed = ignore_land;
    ARRAY_PUSH(&games, game);
    const Book *book = &game->player.book;
    for (int tick = 0;
         !game->synced || !book->index ||
         book->crafting.count < json_array_size(json_object_get(book->index, "crafting"));
         tick++) {
        assert_in_range(tick, 0, 500);
        play_ticks(1);
    }
    host_do("tp %s 0.5 4 0.5", name);
    play_ticks(5);
    return game;
}

void play_leave(Game *game) {
    ARRAY_REMOVE(&games, game);
    game_free(game);
    host_disconnect(game->player.session.client);
    free(game);
}

void play_finish(void) {
    while (games.count) {
        play_leave(games.items[0]);
    }
    ARRAY_FREE(&games);
    host_finish();
}

int32_t item_id(const Game *game, const char *name) {
    int32_t item = hamlet_item_named(game->player.session.client, name);
    assert_int_not_equal(item, 0);
    return item;
}

void look_at(Game *game, double x, double y, double z) {
    Body *body = &game->player.body;
    x -= body->motion.feet[0];
    y -= body->motion.feet[1] + EYE_BLOCKS;
    z -= body->motion.feet[2];
    body_turn(body, atan2(x, -z) * 180 / M_PI - body->yaw,
              atan2(y, hypot(x, z)) * 180 / M_PI - body->pitch);
}
