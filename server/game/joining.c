#include "server/game/joining.h"

#include "server/game/daytime.h"
#include "server/game/movement.h"
#include "server/game/saving.h"

static void announce(MessageType type, const Player *who, const Player *to) {
    Message message = {type, .player = {who->account->row.id}};
    memcpy(message.player.name, who->account->row.name, sizeof who->account->row.name);
    outbox_send(to->outbox, &message);
}

Player *game_join(Game *game, Account *account, Outbox *outbox) {
    Player *player = NEW(Player);
    player->account = account;
    player->serial = ++game->joins;
    player->outbox = outbox;
    account->player = player;
    /* First, since a client's cache needs the position before it asks for a view. */
    movement_enter(game, player);
    ARRAY_EACH (i, &game->players) {
        announce(MESSAGE_JOINED, player, game->players.items[i]);
        announce(MESSAGE_JOINED, game->players.items[i], player);
    }
    ARRAY_PUSH(&game->players, player);
    daytime_tell(game, player);
    return player;
}

void game_leave(Game *game, Player *player) {
    movement_exit(game, player);
    list_remove(&player->awaiting_save);
    Account *account = player->account;
    account->row.feet = player->motion.feet;
    account->row.look = player->look;
    account->player = NULL;
    saving_add_account(game, account);
    ARRAY_REMOVE(&game->players, player);
    ARRAY_EACH (i, &game->players) {
        announce(MESSAGE_LEFT, player, game->players.items[i]);
    }
    free(player);
}
