#include "server/game/daytime.h"

/* Clients count on by themselves; this keeps them from drifting. */
enum { REMINDER_TICKS = 30 * TICKS_PER_SECOND };

int game_time_of_day(const Game *game) {
    return (int)((game->tick + (uint64_t)game->day_offset) % DAY_TICKS);
}

void daytime_tell(const Game *game, const Player *player) {
    outbox_send(player->outbox, &(Message){MESSAGE_TIME, .time_of_day = game_time_of_day(game)});
}

static void tell_everyone(const Game *game) {
    ARRAY_EACH (i, &game->players) {
        daytime_tell(game, game->players.items[i]);
    }
}

void game_set_time_of_day(Game *game, int time) {
    game->day_offset = (time + DAY_TICKS - (int64_t)(game->tick % DAY_TICKS)) % DAY_TICKS;
    game->saving.wanted = true;
    tell_everyone(game);
}

void daytime_tick(const Game *game) {
    if (game->tick % REMINDER_TICKS == 0) {
        tell_everyone(game);
    }
}
