/* What both ends know of creatures. docs/protocol.md gives the bytes. */
#pragma once

enum { CREATURE_KINDS_MAX = 1024, CREATURE_VARIANTS_MAX = 16, CREATURE_NAME_MAX = 31 };

/* What it is doing, apart from moving. */
typedef enum {
    POSE_STANDING,
    POSE_GRAZING,
    POSE_SLEEPING, /* its feet are on the bed's foot, and its yaw points to the bed's head */
    POSE_WORKING,
    POSE_AIMING,
    POSE_COUNT
} Pose;
