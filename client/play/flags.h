/* What the command line chose. */
#pragma once

typedef struct {
    const char *address, *name, *key, *screenshot;
    int forget_server, bare;
    int width, height, view, fov, sensitivity, yaw, pitch;
} Flags;
