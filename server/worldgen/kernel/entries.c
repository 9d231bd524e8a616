#include "server/worldgen/kernel/entries.h"

const Kernels KERNEL(kernels) = {KERNEL(sample_biomes), KERNEL(shape_relief),
                                 KERNEL(carve_caves),   KERNEL(fill_layers),
                                 KERNEL(pack_section),  KERNEL(take_soundings)};
