/* Where a body can stand, and whether it can walk straight from one place to another. These only
 * read blocks, so any thread may call them on a space of its own. */
#pragma once

#include "server/game/creatures/walking.h"

typedef struct {
    Space space;
    const BlockRules *rules;
    BodySize size;
    bool opens_doors; /* and so they are not in its way */
} Walker;

/* The end of a stride. In water, feet are at the bottom of its highest cell. */
typedef struct {
    Vector feet;
    bool is_wet;
    bool meets_door; /* one that the walker would open */
} Footing;

/* Where a body comes to rest if it is put there, or up to a block higher if that is what it takes.
 */
bool footing_at(const Walker *walker, Vector feet, Footing *found);
/* A move of at most a block along each axis, with a jump or a drop. The height of `to` is ignored.
 */
bool footing_stride(const Walker *walker, Vector from, Vector to, Footing *found);
/* Whether the line between them is level, dry and open, with no door. */
bool footing_is_level(const Walker *walker, Vector from, Vector to);
/* Whether one straight walk leads from the middle of a cell to that of another: a level line, one
 * stride, or dry strides along an axis with no door and no drop of more than a block. */
bool footing_leads(const Walker *walker, Vector from, Vector to);
