/* The x87 unit of a 32-bit x86 without SSE2 keeps intermediate results in 80 bits. Pixels would
 * then differ from those of other machines, and standard C would not let a float be combined with
 * a vector. These options make GCC round after every operation. Clang has no such options: it
 * compiles the code, but the last bits may differ. */
#ifndef ZOE_CORE_X87_H
#define ZOE_CORE_X87_H

#if defined(__i386__) && !defined(__SSE2_MATH__) && !defined(__clang__)
#pragma GCC optimize("float-store", "excess-precision=fast")
/* Only static functions pass vectors, so their calling convention does not matter. */
#pragma GCC diagnostic ignored "-Wpsabi"
#endif

#endif
