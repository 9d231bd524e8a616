#include "client/play/scene/view.h"

void view_sway(const Body *body, vec2 sway) {
    double phase = body->walked * 1.9;
    sway[0] = (float)(sin(phase) * body->stride);
    sway[1] = (float)(-fabs(cos(phase)) * body->stride);
}

View view_of(const Body *body, float aspect, int fov_degrees, float range) {
    View view = {{body->eye[0], body->eye[1], body->eye[2]}, aspect, range};
    vec2 sway;
    view_sway(body, sway);
    view.eye[1] += sway[1] * 0.05;
    /* An upright phone has the field of view from side to side. */
    float half = glm_rad((float)(fov_degrees * (1 + 0.12 * body->haste))) / 2;
    glm_perspective(2 * atanf(tanf(half) / MIN_OF(aspect, 1)), aspect, 0.06F, 2 * range + 512,
                    view.matrix);
    glm_rotate_z(view.matrix, sway[0] * 0.003F, view.matrix);
    glm_rotate_x(view.matrix, glm_rad((float)-body->pitch), view.matrix);
    glm_rotate_y(view.matrix, glm_rad((float)body->yaw), view.matrix);
    glm_frustum_planes(view.matrix, view.planes);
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
