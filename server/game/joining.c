#include "server/game/joining.h"

#include "protocol/base/numbers.h"
#include "server/game/daytime.h"
#include "server/game/movement.h"
#include "server/game/saving.h"

enum { SPAWN_TRIES = 16 };

static int32_t scatter(Game *game, int32_t centre) {
    int32_t radius = game->settings->spawn_radius;
    return centre - radius + (int32_t)(next_random(&game->random) % (uint64_t)(2 * radius + 1));
}

static Vector spawn_position(Game *game) {
    Column column = game->spawn;
    for (int tries = 0; tries < SPAWN_TRIES && game->settings->spawn_radius; tries++) {
        column.x = scatter(game, game->spawn.x);
        column.z = scatter(game, game->spawn.z);
        if (generator_is_dry(world_generator(game->world), column)) {
            break;
        }
    }
    return (Vector){{(int64_t)column.x * UNIT + UNIT / 2, (int64_t)CHUNK_HEIGHT * UNIT,
                     (int64_t)column.z * UNIT + UNIT / 2}};
}

Account *game_admit(Game *game, const char *name, const uint8_t key[PLAYER_KEY_SIZE],
                    VerdictMessage *refusal) {
    Account *account = roster_by_key(&game->roster, key);
    const Account *owner = roster_by_name(&game->roster, name);
    if (!player_name_is_valid(name)) {
        *refusal = verdict_refusal("bad_name", PLAYER_NAME_RULE);
    } else if (owner && owner != account) {
        *refusal = verdict_refusal("name_taken", "the name %s belongs to another key", name);
    } else if (account && account->row.is_damaged) {
        *refusal =
            verdict_refusal("unreadable", "your record on this server is damaged; tell its host");
    } else if (account && !owner) {
        *refusal = verdict_refusal("wrong_name", "this key plays here as %s; for %s, use a new key",
                                   account->row.name, name);
    } else if (game->players.count >= (size_t)game->settings->max_players &&
               !(account && account->player)) {
        *refusal = verdict_refusal("server_full", "the server has all of its %d players",
                                   game->settings->max_players);
    } else if (account) {
        return account;
    } else {
        PlayerRow row = {.mode = (Mode)game->settings->mode, .feet = spawn_position(game)};
        text_print(row.name, sizeof row.name, "%s", name);
        memcpy(row.key, key, PLAYER_KEY_SIZE);
        account = roster_add(&game->roster, row);
        saving_add_account(game, account);
        return account;
    }
    return NULL;
}

static void announce(MessageType type, const Player *who, const Player *to) {
    Message message = {type, .player = {who->account->row.id}};
    memcpy(message.player.name, who->account->row.name, sizeof who->account->row.name);
    outbox_send(to->outbox, &message);
}

Player *game_join(Game *game, Account *account, Outbox *outbox) {
    Player *player = NEW(Player);
    player->account = account;
    player->outbox = outbox;
    account->player = player;
    ARRAY_EACH (i, &game->players) {
        announce(MESSAGE_JOINED, player, game->players.items[i]);
        announce(MESSAGE_JOINED, game->players.items[i], player);
    }
    ARRAY_PUSH(&game->players, player);
    movement_enter(game, player);
    daytime_tell(game, player);
    return player;
}

void game_leave(Game *game, Player *player) {
    movement_exit(game, player);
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
