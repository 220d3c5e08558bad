#include "core/simd.h"

const char *zoe_simd_name(zoe_simd simd)
{
    static const char *const names[ZOE_SIMD_COUNT] = {"scalar", "sse2", "avx2", "neon", "wasm"};
    return names[simd];
}

bool zoe_simd_available(zoe_simd simd)
{
#if defined(__x86_64__)
    return simd <= ZOE_SSE2 || (simd == ZOE_AVX2 && __builtin_cpu_supports("avx2") &&
                                __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2"));
#elif defined(__aarch64__)
    return simd == ZOE_SCALAR || simd == ZOE_NEON;
#elif defined(__wasm_simd128__)
    return simd == ZOE_SCALAR || simd == ZOE_WASM;
#else
    return simd == ZOE_SCALAR;
#endif
}

zoe_simd zoe_simd_best(void)
{
    zoe_simd best = ZOE_SIMD_COUNT - 1;
    while (!zoe_simd_available(best))
        best--;
    return best;
}
