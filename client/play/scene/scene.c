#include "client/play/scene/scene.h"

#include "client/play/scene/stage.h"

bool scene_init(Scene *scene, Error *error) {
    glDepthFunc(GL_LEQUAL);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    return batch_init(&scene->batch, error) && land_init(&scene->land, error) &&
           horizon_init(&scene->horizon, error) && sky_init(&scene->sky, error) &&
           creatures_init(&scene->creatures, error);
}

void scene_draw(Scene *scene, const ChunkBuffers *buffers, const FarBuffers *far_buffers,
                Stage *stage, bool bare) {
    stage->session = &stage->game->player.session;
    stage->batch = &scene->batch;
    stage->daylight = daylight_of(stage->session, &stage->view, stage->tiles, stage->brightness);
    const Daylight *daylight = &stage->daylight;
    uint64_t now_ms = stage->session->now_ms;
    glEnable(GL_DEPTH_TEST);
    land_prepare(&scene->land, buffers, &stage->view, daylight);
    land_draw(&scene->land, HAMLET_OPAQUE, &stage->view, daylight, now_ms);
    land_draw(&scene->land, HAMLET_CUTOUT, &stage->view, daylight, now_ms);
    creatures_draw(&scene->creatures, stage);
    horizon_prepare(&scene->horizon, far_buffers, &stage->view, daylight);
    horizon_draw(&scene->horizon, false, &stage->view, daylight);
    sky_draw(&scene->sky, &stage->view, daylight, now_ms);
    batch_begin(stage->batch, stage->view.matrix);
    entities_add_players(stage);
    entities_add_piles(stage);
    trappings_add_solid(stage);
    batch_flush(stage->batch);
    signs_draw(stage);
    if (!bare) {
        marks_draw(stage);
    }
    land_draw(&scene->land, HAMLET_WATER, &stage->view, daylight, now_ms);
    /* After the near water, which then hides it where the two overlap. */
    horizon_draw(&scene->horizon, true, &stage->view, daylight);
    glDepthMask(GL_FALSE);
    batch_begin(stage->batch, stage->view.matrix);
    trappings_add_clear(stage);
    smoke_add(stage);
    particles_add(stage);
    borders_add(stage);
    batch_flush(stage->batch);
    glDepthMask(GL_TRUE);
    if (!bare) {
        entities_draw_hand(stage);
    }
}

void scene_free(Scene *scene) {
    land_free(&scene->land);
    horizon_free(&scene->horizon);
    creatures_free(&scene->creatures);
}
