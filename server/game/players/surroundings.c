#include "server/game/players/surroundings.h"

#include "server/sim/ticking.h"

/* What lies round `middle`, without what also lies round `except`, which may be NULL. */
static void keep_loaded(Sim *sim, ChunkRect middle, const ChunkRect *except, bool keep) {
    int radius = sim->settings->sim_radius;
    ChunkRect area = chunk_rect_grown(middle, radius, radius);
    for (ChunkPos at = area.low; at.z <= area.high.z; at.z++) {
        for (at.x = area.low.x; at.x <= area.high.x; at.x++) {
            if (!chunk_in_world(at) ||
                (except && chunk_rect_holds(chunk_rect_grown(*except, radius, radius), at))) {
                continue;
            }
            if (keep) {
                ticking_hold(
                    sim, at,
                    MIN_OF(chunk_distance(at, middle.low), chunk_distance(at, middle.high)));
            } else {
                ticking_release(sim, at);
            }
        }
    }
}

static void set_anchor(Sim *sim, Player *player, ChunkRect recent) {
    ChunkPos before = player->entity.chunk;
    entities_moved(sim, &player->entity);
    player->has_ground &= chunk_same(before, player->entity.chunk);
    if (!chunk_rect_same(recent, player->recent)) {
        keep_loaded(sim, recent, &player->recent, true);
        keep_loaded(sim, player->recent, &recent, false);
        player->recent = recent;
    }
}

/* Along one axis. */
static void follow_feet(int32_t feet, int32_t *low, int32_t *high) {
    *low = CLAMP(*low, chunk_axis(feet - CHUNK_EDGE / 2), chunk_axis(feet));
    *high = CLAMP(*high, chunk_axis(feet), chunk_axis(feet + CHUNK_EDGE / 2));
}

void surroundings_follow(Sim *sim, Player *player) {
    BlockPos feet = cell_containing(player->entity.motion.feet);
    ChunkRect recent = player->recent;
    follow_feet(feet.x, &recent.low.x, &recent.high.x);
    follow_feet(feet.z, &recent.low.z, &recent.high.z);
    set_anchor(sim, player, recent);
}

void movement_forget_recent(Sim *sim, Player *player) {
    ChunkPos anchor = chunk_containing(cell_containing(player->entity.motion.feet));
    set_anchor(sim, player, (ChunkRect){anchor, anchor});
}

void surroundings_hold(Sim *sim, Player *player) {
    player->recent = (ChunkRect){player->entity.chunk, player->entity.chunk};
    keep_loaded(sim, player->recent, NULL, true);
}

void surroundings_release(Sim *sim, const Player *player) {
    keep_loaded(sim, player->recent, NULL, false);
}
