/* The instruction sets that the generator is built for. */
#pragma once

#include <stdbool.h>

typedef enum { SIMD_BEST, SIMD_PORTABLE, SIMD_SSE2, SIMD_AVX2, SIMD_AVX512 } Simd;

/* Ends with NULL. */
extern const char *const simd_names[];

/* Whether this processor can run it. */
bool simd_available(Simd simd);

/* NULL if it cannot. */
const struct Kernels *simd_kernels(Simd simd);
