/* The rig of tests/unit/play, with the server's types out of sight. One runs at a time. */
#pragma once

#include "base/error.h"
#include "client/lib/hamlet.h"

/* On flat land, whose top is at y = 3. `mode` is survival or creative. */
void host_start(const char *mode);
/* With a file of content. */
void host_start_with(const char *mode, const char *file, const char *text);
/* In survival, with the usable block `button`, the usable food `wand`, and that plugin. */
void host_start_with_plugin(const char *text);
void host_finish(void);
/* With `is_old`, the server seems to have only the features of 0.1.0. */
HamletClient *host_connect(const char *name, bool is_old);
void host_disconnect(HamletClient *client);
void host_tick(void);
/* A console command, which must succeed. Its reply as JSON lasts until the next. */
const char *host_do(const char *format, ...) PRINTF_LIKE(1);
const char *host_block(int x, int y, int z);
/* At 0, 5, 0, without spread or scatter. They go east at 2 blocks a second, and gravity is 4. */
void host_burst(int count, int ms);
