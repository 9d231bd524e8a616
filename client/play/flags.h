/* What the command line chose. */
#pragma once

typedef struct {
    const char *address, *name, *key, *claim, *screenshot;
    int forget_server, cache_mib, bare;
    int width, height, view, fov, sensitivity, yaw, pitch;
} Flags;
