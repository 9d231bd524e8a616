/* Takes players out of the blocks that commands, rollbacks and plugins set. A hand cannot place a
 * block where someone stands. */
#include "server/game/players/movement.h"
#include "server/game/players/players.h"
#include "server/sim/change.h"

extern const Feature lifting_feature;

void lift_players_soon(Sim *sim) {
    *(bool *)sim_state(sim, &lifting_feature) = true;
}

/* A fill is a change for each cell, so this only takes note. */
static void note_change(const Change *change) {
    if (cause_is_handiwork(change->cause)) {
        return;
    }
    ARRAY_EACH (i, &change->cells) {
        if (change->sim->content->blocks.items[change->cells.items[i].after].collides) {
            lift_players_soon(change->sim);
        }
    }
}

static void lift(Sim *sim) {
    bool *is_due = sim_state(sim, &lifting_feature);
    for (size_t i = 0; *is_due && i < players_online(sim)->count; i++) {
        Player *player = players_online(sim)->items[i];
        Vector feet = player->entity.motion.feet;
        if (!player->held && !player->entity.is_spectator && landing_is_buried(sim, feet)) {
            movement_set_down(sim, player->account,
                              landing_out_of_blocks(sim, player->account, feet));
        }
    }
    *is_due = false;
}

/* So that it is done by the time that the command replies. */
static void lift_before_commit(Sim *sim, SaveBatch *batch) {
    (void)batch;
    lift(sim);
}

const Feature lifting_feature = {sizeof(bool), .real_tick = lift, .change_applied = note_change,
                                 .fill_batch = lift_before_commit};
