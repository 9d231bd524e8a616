/* The bursts that the server has started. Plain squares shine; pictures have their place's light.
 */
#include "client/play/scene/stage.h"

/* One that is nearer to the eye than its own size, and this, would only blind. */
static const float clearance = 0.3F;

static void add_burst(const Stage *stage, const Burst *burst, mat4 facing) {
    const HamletEffect *effect = &burst->effect;
    bool is_plain = effect->tile < 0;
    Colour colour = colour_times(
        (Colour)effect->colour << 8 | 0xFF,
        is_plain ? WHITE : daylight_at(&stage->daylight, stage->session, effect->place));
    for (int i = 0; i < effect->count; i++) {
        Particle particle;
        if (!burst_particle(burst, i, stage->session->now_ms, &particle)) {
            continue;
        }
        view_offset(&stage->view, particle.place[0], particle.place[1], particle.place[2],
                    facing[3]);
        float half = (float)particle.size / 2, distance = glm_vec3_norm(facing[3]);
        Panel panel =
            panel_flat(-half, half, half, -half, is_plain ? art_tile(ART_PLAIN) : effect->tile);
        panel.shade = 1 - 0.08F * (float)(i % 3);
        if (distance > 2 * half + clearance && distance < stage->daylight.fog[1]) {
            batch_add(stage->batch, &panel, facing, colour_faded(colour, particle.strength));
        }
    }
}

void particles_add(const Stage *stage) {
    const Spectacle *spectacle = &stage->game->spectacle;
    const Body *body = &stage->game->player.body;
    mat4 facing = GLM_MAT4_IDENTITY_INIT;
    glm_rotate_y(facing, glm_rad((float)-body->yaw), facing);
    glm_rotate_x(facing, glm_rad((float)body->pitch), facing);
    for (int i = 0; i < spectacle->burst_count; i++) {
        add_burst(stage, &spectacle->bursts[i], facing);
    }
}
