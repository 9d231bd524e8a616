/* The names by which this build of the kernels is linked: carve_caves_avx2, and so on. */
#pragma once

#include "server/worldgen/kernels.h"

#define JOIN_NAMES(name, set) name##_##set
#define NAME_FOR_SET(name, set) JOIN_NAMES(name, set)
#define KERNEL(name) NAME_FOR_SET(name, KERNEL_SET)

SampleBiomes KERNEL(sample_biomes);
ShapeRelief KERNEL(shape_relief);
CarveCaves KERNEL(carve_caves);
FillLayers KERNEL(fill_layers);
PackSection KERNEL(pack_section);
TakeSoundings KERNEL(take_soundings);
