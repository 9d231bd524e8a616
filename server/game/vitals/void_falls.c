/* In a void world, whoever reaches the bottom comes back unhurt at their bed or the spawn. */
#include "server/access/spawn.h"
#include "server/game/players/movement.h"
#include "server/game/players/players.h"
#include "server/game/players/regions.h"
#include "server/game/vitals/beds.h"
#include "server/sim/change.h"

static bool is_at_bottom(const Player *player) {
    return !player->held && player->entity.motion.feet.axis[AXIS_Y] <= 0 &&
           !player->entity.is_spectator && !player->account->vitals.is_returning;
}

/* With no ground in the spawn's column, coming back would lead straight to the bottom again. */
static bool mend_spawn(Sim *sim, Player *player) {
    const PlatformRules *platform = &generator_rules(sim->setup->generator)->platform;
    Vector spawn = spawn_position(sim);
    BlockPos cell = cell_containing(spawn), feet = cell_containing(player->entity.motion.feet);
    if (cell.x != feet.x || cell.z != feet.z ||
        landing_under_the_sky(&sim->space, spawn).axis[AXIS_Y] > 0) {
        return false;
    }
    const Block *block = sim_block_type(sim, platform->block);
    cell.y = platform->y;
    Change change = {sim, {BY_NATURE}};
    change_set_block(&change, cell,
                     block->collides && !block_has_tag(block, "falls")
                         ? platform->block
                         : generator_rules(sim->setup->generator)->common.bedrock);
    if (change_commit(&change, &(Verdict){0})) { /* or it is tried in the next tick */
        movement_set_down(sim, player->account, landing_under_the_sky(&sim->space, spawn));
    }
    return true;
}

/* A listener that sends them somewhere has chosen where they come back. */
static void bring_back(Sim *sim, Player *player) {
    uint32_t displacements = player->displacements;
    Event event = {EVENT_FALL_OUT, player->account->id, true,
                   .place = cell_containing(player->entity.motion.feet)};
    (void)events_ask(sim, &event); /* nobody is left there for a listener's lack of time */
    if (player->displacements == displacements) {
        player_notify(sim, player, "You fell out of the world.");
        crossings_forget_way_back(player);
        beds_send_back(sim, player);
    }
}

static void tick(Sim *sim) {
    const PlayerList *online = players_online(sim);
    for (size_t i = 0; sim->setup->profile.terrain == TERRAIN_VOID && i < online->count; i++) {
        Player *player = online->items[i];
        if (is_at_bottom(player) && !mend_spawn(sim, player)) {
            bring_back(sim, player);
        }
    }
}

const Feature void_falls_feature = {.real_tick = tick};
