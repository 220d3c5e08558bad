/* Calls between WebAssembly and JavaScript. */
#ifndef ZOE_WEB_IMPORTS_H
#define ZOE_WEB_IMPORTS_H

#include <stddef.h>
#include <stdint.h>

/* EXPORTED declares a function that JavaScript calls, and begins its definition. IMPORTED declares
 * one that JavaScript provides. */
#ifdef __wasm__
#define EXPORTED(result, name, ...)                                                                \
    __attribute__((export_name(#name))) result name(__VA_ARGS__);                                  \
    result name(__VA_ARGS__)
#define IMPORTED(result, name, ...)                                                                \
    __attribute__((import_module("host"), import_name(#name))) result name(__VA_ARGS__)
#else
#define EXPORTED(result, name, ...)                                                                \
    result name(__VA_ARGS__);                                                                      \
    result name(__VA_ARGS__)
#define IMPORTED(result, name, ...) result name(__VA_ARGS__)
#endif

#endif
