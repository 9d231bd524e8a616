#include "server/game/paths/footing.h"

enum { NOTHING = -1 };

/* What some bounds overlap. */
typedef struct {
    int64_t top; /* of the highest obstacle, or NOTHING */
    bool has_fence, has_door, has_water, has_gap;
} Contact;

static void touch_cell(const Walker *walker, const Bounds *bounds, BlockPos cell,
                       Contact *contact) {
    const Block *block = space_block(&walker->space, cell);
    const BlockRules *rules = block ? &walker->rules[block - walker->space.blocks->items] : NULL;
    if (block && !block->collides && !rules->damage) {
        contact->has_water |= block->shape == SHAPE_LIQUID;
        contact->has_gap = true;
        return;
    }
    if (!rules || rules->is_fence || !block->collides) { /* what hurts is shunned as a fence is */
        contact->has_fence = true;
        contact->top = MAX_OF(contact->top, (int64_t)(cell.y + 1) * UNIT);
    } else if (rules->is_door && walker->opens_doors) {
        contact->has_door = true;
    } else {
        for (int i = 0; i < block->box_count; i++) {
            Bounds box = bounds_of_box(cell, block->boxes[i]);
            if (bounds_overlap(bounds, &box)) {
                contact->top = MAX_OF(contact->top, box.max.axis[AXIS_Y]);
                contact->has_fence |= rules->is_door; /* nobody stands on one */
            }
        }
    }
}

/* What the body sweeps between two columns, from one height to another. */
static Contact touch(const Walker *walker, Vector from, Vector to, int64_t bottom, int64_t top) {
    Bounds bounds = {{{0, bottom, 0}}, {{0, top, 0}}};
    for (Axis axis = AXIS_X; axis <= AXIS_Z; axis += 2) {
        bounds.min.axis[axis] = MIN_OF(from.axis[axis], to.axis[axis]) - walker->size.half_width;
        bounds.max.axis[axis] = MAX_OF(from.axis[axis], to.axis[axis]) + walker->size.half_width;
    }
    const int64_t *max = bounds.max.axis;
    BlockPos low = cell_containing(bounds.min);
    BlockPos high = cell_containing((Vector){{max[0] - 1, max[1] - 1, max[2] - 1}});
    Contact contact = {NOTHING};
    for (int32_t y = low.y; y <= high.y; y++) {
        for (int32_t z = low.z; z <= high.z; z++) {
            for (int32_t x = low.x; x <= high.x; x++) {
                touch_cell(walker, &bounds, (BlockPos){x, y, z}, &contact);
            }
        }
    }
    return contact;
}

static bool is_water(const Walker *walker, Vector point, int64_t height) {
    point.axis[AXIS_Y] = height;
    const Block *block = space_block(&walker->space, cell_containing(point));
    return block && block->shape == SHAPE_LIQUID;
}

/* Lets a body that fits there sink to the ground, or float. */
static bool settle(const Walker *walker, Footing *footing) {
    Vector feet = footing->feet;
    int64_t *height = &footing->feet.axis[AXIS_Y];
    if (is_water(walker, feet, *height)) {
        footing->is_wet = true;
        *height = floor_divide(*height, UNIT) * UNIT;
        while (is_water(walker, feet, *height + UNIT)) {
            *height += UNIT;
        }
        return true;
    }
    for (int64_t lowest = *height - (int64_t)DROP_MAX * UNIT; *height >= lowest;) {
        int64_t bottom = floor_divide(*height - 1, UNIT) * UNIT;
        Contact below = touch(walker, feet, feet, bottom, *height);
        *height = MAX_OF(below.top, bottom);
        footing->is_wet = below.top == NOTHING && below.has_water;
        if (below.top != NOTHING || below.has_water || below.has_door) {
            return *height >= lowest && !below.has_fence &&
                   (below.top != NOTHING || !below.has_door);
        }
    }
    return false;
}

/* Raises the body until its way is free, and brings it down at the end of that. */
static bool clamber(const Walker *walker, Vector from, Vector to, Footing *found) {
    int64_t start = from.axis[AXIS_Y], height = start;
    Contact contact;
    while ((contact = touch(walker, from, to, height, height + walker->size.height)).top !=
           NOTHING) {
        height = contact.top;
        if (contact.has_fence || height > start + UNIT) {
            return false;
        }
    }
    to.axis[AXIS_Y] = height;
    *found = (Footing){to, .meets_door = contact.has_door};
    return settle(walker, found);
}

bool footing_at(const Walker *walker, Vector feet, Footing *found) {
    return clamber(walker, feet, feet, found);
}

bool footing_stride(const Walker *walker, Vector from, Vector to, Footing *found) {
    if (!clamber(walker, from, to, found)) {
        return false;
    }
    /* A low body may have been lifted through what is over its head. */
    int64_t head = from.axis[AXIS_Y] + walker->size.height, end = found->feet.axis[AXIS_Y];
    return end <= head || touch(walker, from, from, head, end).top == NOTHING;
}

static int64_t span(Vector from, Vector to, Axis axis) {
    return to.axis[axis] - from.axis[axis];
}

/* Whether the body's middle has ground under it all the way, and not just its edge. */
static bool is_borne(const Walker *walker, Vector from, Vector to) {
    Walker line = *walker;
    line.size.half_width = 1;
    Contact below = touch(&line, from, to, from.axis[AXIS_Y] - 1, from.axis[AXIS_Y]);
    return !below.has_gap && !below.has_fence;
}

/* In even strides of at most that length, each dry, without a door, and within that height of the
 * last. */
static bool stride_along(const Walker *walker, Vector from, Vector to, int length, int rise) {
    int64_t east = span(from, to, AXIS_X), south = span(from, to, AXIS_Z);
    int64_t count = (MAX_OF(llabs(east), llabs(south)) + length - 1) / length;
    Footing at = {from};
    for (int64_t i = 1; i <= count; i++) {
        Vector last = at.feet;
        Vector next = {
            {from.axis[AXIS_X] + east * i / count, 0, from.axis[AXIS_Z] + south * i / count}};
        if (!footing_stride(walker, last, next, &at) || at.is_wet || at.meets_door ||
            llabs(span(last, at.feet, AXIS_Y)) > rise ||
            (!rise && !is_borne(walker, last, at.feet))) {
            return false;
        }
    }
    return span(at.feet, to, AXIS_Y) == 0;
}

bool footing_is_level(const Walker *walker, Vector from, Vector to) {
    return span(from, to, AXIS_Y) == 0 && stride_along(walker, from, to, UNIT / 2, 0);
}

bool footing_leads(const Walker *walker, Vector from, Vector to) {
    int64_t east = llabs(span(from, to, AXIS_X)), south = llabs(span(from, to, AXIS_Z));
    Footing end;
    if (east + south == UNIT) {
        return footing_stride(walker, from, to, &end) && span(end.feet, to, AXIS_Y) == 0;
    }
    return east && south ? footing_is_level(walker, from, to)
                         : stride_along(walker, from, to, UNIT, UNIT);
}
