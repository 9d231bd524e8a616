/* The instruction sets that the generator is built for. */
#pragma once

#include "server/content/settings.h"

/* Whether this processor can run it. */
bool simd_available(Simd simd);

/* NULL if it cannot. */
const struct Kernels *simd_kernels(Simd simd);
