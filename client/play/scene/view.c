#include "client/play/scene/view.h"

void view_sway(const Body *body, vec2 sway) {
    double phase = body->walked * 1.9;
    sway[0] = (float)(sin(phase) * body->stride);
    sway[1] = (float)(-fabs(cos(phase)) * body->stride);
}

/* The depth at which the far land's begin. Each has its own projection, since one could not tell
 * apart both what is at arm's length and what is kilometres away. */
static const float depth_split = 0.5F;

/* With its depths moved from all of clip space to between `low` and `high`. */
static void confine(mat4 projection, mat4 turn, float low, float high, mat4 out) {
    mat4 squeeze = GLM_MAT4_IDENTITY_INIT;
    squeeze[2][2] = (high - low) / 2;
    squeeze[3][2] = (high + low) / 2;
    glm_mat4_mulN((mat4 *[]){&squeeze, (mat4 *)projection, (mat4 *)turn}, 3, out);
}

View view_of(const Body *body, float aspect, int fov_degrees, Reach reach) {
    View view = {{body->eye[0], body->eye[1], body->eye[2]},
                 aspect,
                 reach.range,
                 reach.covered,
                 reach.sight};
    vec2 sway;
    view_sway(body, sway);
    view.eye[1] += sway[1] * 0.05;
    /* An upright phone has the field of view from side to side. */
    float half = glm_rad((float)(fov_degrees * (1 + 0.12 * body->haste))) / 2;
    float fov = 2 * atanf(tanf(half) / MIN_OF(aspect, 1));
    mat4 turn = GLM_MAT4_IDENTITY_INIT, projection;
    glm_rotate_z(turn, sway[0] * 0.003F, turn);
    glm_rotate_x(turn, glm_rad((float)-body->pitch), turn);
    glm_rotate_y(turn, glm_rad((float)body->yaw), turn);
    glm_perspective(fov, aspect, 0.06F, 2 * reach.range + 512, projection);
    confine(projection, turn, -1, depth_split, view.matrix);
    glm_perspective(fov, aspect, MAX_OF(reach.covered / 8, 1), 2 * reach.sight + 512, projection);
    confine(projection, turn, depth_split, 1, view.far_matrix);
    glm_frustum_planes(view.far_matrix, view.planes);
    glm_vec4_copy((vec4){0, 0, 0, 1}, view.planes[GLM_NEAR]); /* which culls nothing */
    return view;
}

void view_offset(const View *view, double x, double y, double z, vec3 offset) {
    offset[0] = (float)(x - view->eye[0]);
    offset[1] = (float)(y - view->eye[1]);
    offset[2] = (float)(z - view->eye[2]);
}

void view_place(const View *view, double x, double y, double z, mat4 transform) {
    glm_mat4_identity(transform);
    view_offset(view, x, y, z, transform[3]);
}

bool view_project(const View *view, const double point[3], vec2 place) {
    vec4 at = {0, 0, 0, 1};
    view_offset(view, point[0], point[1], point[2], at);
    glm_mat4_mulv((vec4 *)view->matrix, at, at);
    if (at[3] < 0.2F) {
        return false;
    }
    place[0] = (1 + at[0] / at[3]) / 2;
    place[1] = (1 - at[1] / at[3]) / 2;
    return true;
}
