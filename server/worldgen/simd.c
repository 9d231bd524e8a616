/* The instruction sets that the generator is built for. */
#include "server/worldgen/generator.h"

#include "server/worldgen/kernels.h"

const Kernels *simd_kernels(Simd simd) {
#ifdef HAVE_X86_KERNELS
    bool avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
                  __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
    if (avx512 && (simd == SIMD_BEST || simd == SIMD_AVX512)) {
        return &kernels_avx512;
    }
    if (__builtin_cpu_supports("avx2") && (simd == SIMD_BEST || simd == SIMD_AVX2)) {
        return &kernels_avx2;
    }
#endif
    return simd == SIMD_BEST || simd == SIMD_PORTABLE ? &kernels_portable : NULL;
}

bool simd_available(Simd simd) {
    return simd_kernels(simd) != NULL;
}
