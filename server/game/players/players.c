#include "server/game/players/players.h"

#include "protocol/wire/content_hash.h"
#include "server/game/players/movement.h"
#include "server/game/players/spectators.h"

enum { POSITION_TICKS = 4 * TICKS_PER_SECOND, REFUSAL_REPEAT_TICKS = 5 * TICKS_PER_SECOND };

typedef struct {
    PlayerList online;
    uint64_t joins;
} Players;

extern const Feature players_feature;

static Players *players_of(const Sim *sim) {
    return sim_state(sim, &players_feature);
}

const PlayerList *players_online(const Sim *sim) {
    return &players_of(sim)->online;
}

Player *player_join(Sim *sim, Account *account, struct Session *session,
                    void (*correct)(Player *)) {
    Player *player = NEW(Player);
    *player = (Player){{account->id, ENTITY_PLAYER, PLAYER_BODY, {account->feet}, account->look},
                       account,
                       session,
                       correct,
                       .serial = ++players_of(sim)->joins};
    player->entity.is_spectator = account_is_spectator(sim, account);
    account->entity = &player->entity;
    entities_add(sim, &player->entity);
    movement_enter(sim, player);
    ARRAY_PUSH(&players_of(sim)->online, player);
    return player;
}

void player_leave(Sim *sim, Player *player) {
    movement_exit(sim, player);
    Account *account = player->account;
    account->feet = player->entity.motion.feet;
    account->look = player->entity.look;
    account->entity = NULL;
    account_changed(sim, account);
    entities_remove(sim, &player->entity);
    ARRAY_REMOVE(&players_of(sim)->online, player);
    free(player);
}

Player *cause_player(const Sim *sim, Cause cause) {
    const Account *account = cause_is_handiwork(cause) ? account_by_id(sim, cause.player) : NULL;
    return account ? account_player(account) : NULL;
}

void player_tell_refusal(const Sim *sim, Player *player, const char *refusal) {
    typedef struct {
        uint64_t hash, until_tick;
    } Told;
    static const Component component = {sizeof(Told)};
    Told *told = entity_component(&player->entity, &component);
    uint64_t hash = content_hash(bytes_of_text(refusal));
    if (refusal != plain_refusal && (hash != told->hash || sim->real_tick >= told->until_tick)) {
        *told = (Told){hash, sim->real_tick + REFUSAL_REPEAT_TICKS};
        player_notify(sim, player, refusal);
    }
}

static void prefetch_some(const Sim *sim, Player *const *players, size_t count) {
    BlockPos idle_feet[PREFETCH_MAX]; /* the others have taken their steps */
    int idle = 0;
    for (size_t i = 0; i < count; i++) {
        player_prefetch(players[i]);
    }
    for (size_t i = 0; i < count; i++) {
        memory_prefetch(players[i]->account, sizeof(Account));
        idle_feet[idle] = cell_containing(players[i]->entity.motion.feet);
        idle += !players[i]->steps_since_tick;
    }
    world_prefetch(sim->world, idle_feet, idle);
}

static void tick(Sim *sim) {
    const PlayerList *online = players_online(sim);
    ARRAY_EACH (i, online) {
        Player *player = online->items[i];
        if (i % PREFETCH_MAX == 0) {
            prefetch_some(sim, &online->items[i], MIN_OF(online->count - i, (size_t)PREFETCH_MAX));
        }
        movement_tick(sim, player);
        if ((player->entity.id + sim->real_tick) % POSITION_TICKS == 0 &&
            memcmp(&player->account->feet, &player->entity.motion.feet, sizeof(Vector)) != 0) {
            account_save_later(sim, player->account);
        }
    }
}

static void free_state(void *state) {
    ARRAY_FREE(&((Players *)state)->online);
}

const Feature players_feature = {sizeof(Players), .real_tick = tick, .free = free_state};
