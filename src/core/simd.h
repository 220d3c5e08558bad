/* Choosing an instruction set at run time.
 * A file named *_wide.c is written once over core/lanes.h and compiled once for each set. Its
 * functions are declared with ZOE_KERNEL, defined as ZOE_WIDE(name), and called from ordinary code
 * as ZOE_PICK(simd, name)(...). */
#ifndef ZOE_CORE_SIMD_H
#define ZOE_CORE_SIMD_H

#include "core/x87.h"

#include <stdbool.h>
#include <stdint.h>

typedef enum zoe_simd {
    ZOE_SCALAR,
    ZOE_SSE2,
    ZOE_AVX2,
    ZOE_NEON,
    ZOE_WASM,
    ZOE_SIMD_COUNT
} zoe_simd;

/* Arrays that kernels walk are padded to the widest set, so no kernel has a remainder loop. */
#define ZOE_MAX_LANES 8u

static inline uint32_t zoe_padded(uint32_t count)
{
    return (count + ZOE_MAX_LANES - 1) & ~(ZOE_MAX_LANES - 1);
}

const char *zoe_simd_name(zoe_simd simd);
bool zoe_simd_available(zoe_simd simd);
zoe_simd zoe_simd_best(void);

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and parameter lists. */
#if defined(__x86_64__)
#define ZOE_KERNEL(result, name, ...)                                                              \
    result name##_scalar(__VA_ARGS__);                                                             \
    result name##_sse2(__VA_ARGS__);                                                               \
    result name##_avx2(__VA_ARGS__)
#define ZOE_PICK(simd, name)                                                                       \
    ((simd) == ZOE_AVX2 ? name##_avx2 : (simd) == ZOE_SSE2 ? name##_sse2 : name##_scalar)
#elif defined(__aarch64__)
#define ZOE_KERNEL(result, name, ...)                                                              \
    result name##_scalar(__VA_ARGS__);                                                             \
    result name##_neon(__VA_ARGS__)
#define ZOE_PICK(simd, name) ((simd) == ZOE_NEON ? name##_neon : name##_scalar)
#elif defined(__wasm_simd128__)
#define ZOE_KERNEL(result, name, ...)                                                              \
    result name##_scalar(__VA_ARGS__);                                                             \
    result name##_wasm(__VA_ARGS__)
#define ZOE_PICK(simd, name) ((simd) == ZOE_WASM ? name##_wasm : name##_scalar)
#else
#define ZOE_KERNEL(result, name, ...) result name##_scalar(__VA_ARGS__)
#define ZOE_PICK(simd, name) ((void)(simd), name##_scalar)
#endif
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
