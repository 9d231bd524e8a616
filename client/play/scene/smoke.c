/* Smoke over what is at work, which shows from the sides that have no hatch. */
#include "client/play/game/work.h"
#include "client/play/scene/stage.h"

enum { SMOKE_BLOCKS = 40, CHIMNEYS_MAX = 32, PUFFS = 8, PUFF_MS = 3200 };

/* A puff starts as an ember. Each follows from the time and the place, so none is remembered. */
static void add_puff(const Stage *stage, const HamletWork *work, int puff, Colour light) {
    uint64_t seed = 0;
    for (int axis = 0; axis < 3; axis++) {
        seed = mix_bits(seed + (uint64_t)work->corner[axis]);
    }
    uint64_t time_ms = stage->session->now_ms + seed % PUFF_MS + (uint64_t)puff * PUFF_MS / PUFFS;
    uint64_t bits = mix_bits(seed + time_ms / PUFF_MS * PUFFS + (uint64_t)puff);
    float age = (float)(time_ms % PUFF_MS) / PUFF_MS, scale = work->block ? 0.55F : 1.2F;
    float x = (float)(bits & 255) / 255 - 0.5F, z = (float)(bits >> 8 & 255) / 255 - 0.5F;
    mat4 transform;
    view_place(&stage->view, work->corner[0] + work->size[0] / 2.0, work->corner[1] + work->size[1],
               work->corner[2] + work->size[2] / 2.0, transform);
    glm_translate(transform, (vec3){scale * (x * (0.4F + age) + age * age / 2), scale * 3.2F * age,
                                    scale * z * (0.4F + age)});
    const Body *body = &stage->game->player.body;
    glm_rotate_y(transform, glm_rad((float)-body->yaw), transform);
    glm_rotate_x(transform, glm_rad((float)body->pitch), transform);
    float size = scale * (0.08F + 0.3F * age);
    Panel panel = panel_flat(-size, size, size, -size, art_tile(ART_PLAIN));
    Colour smoke = colour_times(bits >> 16 & 1 ? 0x505058FF : 0x808088FF, light);
    batch_add(stage->batch, &panel, transform,
              age < 0.15F ? 0xFFA030E0 : colour_faded(smoke, 0.9 * (1 - age)));
}

void smoke_add(const Stage *stage) {
    HamletWork work[CHIMNEYS_MAX];
    double range = MIN_OF(SMOKE_BLOCKS, stage->daylight.near_sight);
    for (int i = work_nearby(stage->session, stage->view.eye, range, work, CHIMNEYS_MAX);
         i-- > 0;) {
        const HamletWork *it = &work[i];
        Colour light =
            daylight_at(&stage->daylight, stage->session,
                        (double[]){it->corner[0] + it->size[0] / 2.0, it->corner[1] + it->size[1],
                                   it->corner[2] + it->size[2] / 2.0});
        for (int puff = 0; puff < PUFFS; puff++) {
            add_puff(stage, it, puff, light);
        }
    }
}
