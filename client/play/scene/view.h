/* The camera of one frame. All is drawn relative to the eye, so floats stay exact far out. */
#pragma once

#include <cglm/cglm.h>

#include "client/play/game/body.h"

typedef struct {
    double eye[3];
    float aspect;
    float range, covered, sight; /* as in Reach */
    mat4 matrix;                 /* from the eye's surroundings to clip space */
    mat4 far_matrix;             /* the same, with depths that are all behind those */
    vec4 planes[6];
} View;

/* In blocks. */
typedef struct {
    float range;   /* of the near land */
    float covered; /* up to which all of that has come */
    float sight;   /* of any land; no less than the range */
} Reach;

View view_of(const Body *body, float aspect, int fov_degrees, Reach reach);
void view_offset(const View *view, double x, double y, double z, vec3 offset);
/* A transform that puts the origin at that point of the world. */
void view_place(const View *view, double x, double y, double z, mat4 transform);
/* From 0 to 1 across and down the window. False if the point is behind the eye. */
bool view_project(const View *view, const double point[3], vec2 place);
/* How far walking has moved the head: rightward and upward, each from -1 to 1. */
void view_sway(const Body *body, vec2 sway);
