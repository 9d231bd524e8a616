/* The commands by which players leave where they are: `stuck` and `spectate`. */
#include "server/command/arguments.h"
#include "server/game/players/movement.h"
#include "server/game/players/spectators.h"

/* The wait and the pause keep `stuck` from being a way to flee, or to travel. */
enum { STUCK_WAIT_SECONDS = 8, STUCK_PAUSE_SECONDS = 300, STUCK_LEEWAY = 2 * UNIT };

/* Somebody who waits to be taken to the spawn, or lately was. It outlasts their connection. */
typedef struct {
    Account *account;
    uint64_t player_serial; /* 0 once they have been taken */
    uint64_t due_tick;      /* at which they are, or may ask again */
    Vector feet;
    uint64_t calm_tick; /* the account's when they asked, which each blow moves on */
} StuckPlayer;

/* At most one for each account. */
typedef ARRAY(StuckPlayer) StuckPlayers;

extern const Feature stuck_feature;

static bool has_strayed(const StuckPlayer *stuck) {
    Vector feet = account_feet(stuck->account);
    return llabs(feet.axis[AXIS_X] - stuck->feet.axis[AXIS_X]) > STUCK_LEEWAY ||
           llabs(feet.axis[AXIS_Z] - stuck->feet.axis[AXIS_Z]) > STUCK_LEEWAY;
}

/* Returns whether it is over. */
static bool advance(Sim *sim, StuckPlayer *stuck) {
    Player *player = account_player(stuck->account);
    if (!stuck->player_serial) {
        return sim->real_tick >= stuck->due_tick;
    }
    if (!player || player->serial != stuck->player_serial) {
        return true;
    }
    if (has_strayed(stuck)) {
        player_notify(sim, player, "You have moved, so you are not taken to the spawn.");
        return true;
    }
    if (stuck->account->calm_tick > stuck->calm_tick) {
        player_notify(sim, player, "You are in a fight, so you are not taken to the spawn.");
        return true;
    }
    if (sim->real_tick >= stuck->due_tick) {
        BlockPos from = cell_containing(account_feet(stuck->account));
        log_line(LOG_INFO, "%s was stuck at %d %d %d", stuck->account->name, from.x, from.y,
                 from.z);
        movement_send_to_spawn(sim, player);
        stuck->player_serial = 0;
        stuck->due_tick = sim->real_tick + (uint64_t)STUCK_PAUSE_SECONDS * TICKS_PER_SECOND;
    }
    return false;
}

static void tick(Sim *sim) {
    StuckPlayers *all = sim_state(sim, &stuck_feature);
    for (size_t i = all->count; i-- > 0;) {
        if (advance(sim, &all->items[i])) {
            ARRAY_SWAP_REMOVE(all, i);
        }
    }
}

static void free_state(void *state) {
    ARRAY_FREE((StuckPlayers *)state);
}

const Feature stuck_feature = {sizeof(StuckPlayers), .real_tick = tick, .free = free_state};

static json_t *run_stuck(Call *call) {
    Sim *sim = call->sim;
    json_t *refusal = call_check_in_game(call);
    if (refusal) {
        return refusal;
    }
    const Player *player = account_player(call->caller);
    StuckPlayers *all = sim_state(sim, &stuck_feature);
    ARRAY_EACH (i, all) {
        const StuckPlayer *earlier = &all->items[i];
        if (earlier->account == call->caller) {
            int seconds = (int)((earlier->due_tick - sim->real_tick - 1) / TICKS_PER_SECOND + 1);
            return earlier->player_serial
                       ? reply_error("busy", "stay where you are for %d more seconds", seconds)
                       : reply_error("too_soon", "you can use stuck again in %d seconds", seconds);
        }
    }
    ARRAY_PUSH(all,
               (StuckPlayer){call->caller, player->serial,
                             sim->real_tick + (uint64_t)STUCK_WAIT_SECONDS * TICKS_PER_SECOND,
                             landing_expected_feet(sim, call->caller), call->caller->calm_tick});
    return reply_ok("{s:i}", "seconds", STUCK_WAIT_SECONDS);
}

static json_t *run_spectate(Call *call) {
    json_t *refusal = call_check_in_game(call);
    if (refusal) {
        return refusal;
    }
    Player *player = account_player(call->caller);
    if (!call->caller->has_landed) {
        return reply_error("not_loaded", "the land here is not loaded");
    }
    player->entity.is_spectator ? spectator_end(call->sim, call->caller)
                                : spectator_begin(call->sim, player);
    return reply_ok("{s:b}", "spectating", player->entity.is_spectator);
}

/* clang-format off */
const Command leaving_commands[] = {
    {"stuck", ROLE_GUEST, COMMAND_ACTS, run_stuck,
     "Go to the spawn, after a wait", "stuck",
     .says = "Stay where you are for {seconds:second}, to be taken to the spawn."},
    {"spectate", ROLE_MODERATOR, COMMAND_SAVES, run_spectate,
     "Look round unseen, or come back from that", "spectate",
     .says = "[{?spectating}You are unseen, and can fly. /spectate takes you back.|You are back "
             "where you began.]"},
    {0},
};
/* clang-format on */
