/* Explores a village on foot, by the server's own movement step. */
#pragma once

#include "server/worldgen/village_layout.h"
#include "tests/unit/worldgen/country.h"

enum { NOT_REACHED = 0 };

typedef struct {
    Area area;
    uint8_t *feet; /* for each column, the cell of the feet that first stood there */
} Footprints;

/* From `start`, over the pieces and a column round each. The caller frees `feet`. */
Footprints walk_village(Country *country, const Village *village, BlockPos start);

static inline uint8_t *footprint_at(const Footprints *prints, Column column) {
    Area area = prints->area;
    return &prints->feet[(column.z - area.min.z) * (area.max.x - area.min.x + 1) + column.x -
                         area.min.x];
}
