/* Looking at the land of a rig, and letting time pass in it. */
#pragma once

#include "tests/unit/play/handling.h"

#define assert_block(rig, x, y, z, text) assert_string_equal(rig_block(rig, AT(x, y, z)), text)

/* The blocks of that name in a box, whose chunks are loaded. */
int count_blocks(const Rig *rig, BlockPos low, BlockPos high, const char *name);
/* Lets the world run, and brings its players up to date. */
void let_time_pass(Rig *rig, int ticks);
