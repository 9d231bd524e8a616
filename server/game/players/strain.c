/* What steps do to a body: how far it has fallen, and how hard it has worked. */
#include "server/game/players/movement.h"

enum { SPRINT_EFFORT = 4, JUMP_EFFORT = 3 * UNIT, STRAIN_MAX = INT32_MAX / 4 };

static void note_fall(const Sim *sim, Player *player, int64_t drop) {
    PlayerVitals *vitals = &player->account->vitals;
    const Motion *motion = &player->entity.motion;
    vitals->fallen = (int32_t)CLAMP(vitals->fallen + drop, 0, STRAIN_MAX);
    if (player_may_fly(player)) {
        vitals->fallen = 0;
        vitals->is_cushioned = !motion->on_ground;
    } else if (vitals->fallen && body_floats(motion->feet, player->entity.size, &sim->space)) {
        vitals->fallen = 0;
        vitals->is_cushioned = false;
    } else if (motion->on_ground) {
        bool is_out = motion->feet.axis[AXIS_Y] <= 0 && sim->setup->profile.terrain == TERRAIN_VOID;
        vitals->impact =
            MAX_OF(vitals->impact, vitals->is_cushioned || is_out ? 0 : vitals->fallen);
        vitals->fallen = 0;
        vitals->is_cushioned = false;
    }
}

void strain_note_step(const Sim *sim, Player *player, Input input, const Motion *before) {
    const int64_t *from = before->feet.axis, *to = player->entity.motion.feet.axis;
    note_fall(sim, player, from[AXIS_Y] - to[AXIS_Y]);
    int64_t x = llabs(to[AXIS_X] - from[AXIS_X]), z = llabs(to[AXIS_Z] - from[AXIS_Z]);
    int64_t way = MAX_OF(x, z) + MIN_OF(x, z) * 2 / 5;
    bool jumps = input.buttons & BUTTON_JUMP && before->on_ground && to[AXIS_Y] > from[AXIS_Y];
    int64_t effort =
        way * (input.buttons & BUTTON_SPRINT ? SPRINT_EFFORT : 1) + jumps * JUMP_EFFORT;
    int *exertion = &player->account->vitals.exertion;
    *exertion = (int)MIN_OF(*exertion + (input.buttons ? effort : 0), STRAIN_MAX);
}
