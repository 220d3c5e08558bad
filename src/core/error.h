/* Error reporting. A function that can fail returns false (or NULL) and fills a zoe_error.
 * A message is one line that names the place and, where there is one, the remedy. */
#ifndef ZOE_CORE_ERROR_H
#define ZOE_CORE_ERROR_H

#include <stdbool.h>

/* To GCC on Windows, "printf" means Microsoft's, but the build links MinGW's standard one. */
#if defined(__MINGW32__) && !defined(__clang__)
#define ZOE_PRINTF(format_at) __attribute__((format(gnu_printf, format_at, (format_at) + 1)))
#else
#define ZOE_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#endif

typedef enum zoe_cause {
    ZOE_NO_FAILURE,
    ZOE_BAD_INPUT,   /* the data is damaged */
    ZOE_UNSUPPORTED, /* the data is sound, but we cannot do this with it */
    ZOE_PAST_LIMIT,  /* see asset/limits.h */
    ZOE_IO_FAILED,
    ZOE_NO_MEMORY,
    ZOE_BAD_USAGE, /* the caller's arguments make no sense */
} zoe_cause;

typedef struct zoe_error {
    zoe_cause cause;
    char message[512];
    /* Optional. Receives faults that do not stop the work, such as a missing texture. */
    void (*warn)(void *user, const char *message);
    void *user;
} zoe_error;

void zoe_error_set(zoe_error *error, zoe_cause cause, const char *format, ...) ZOE_PRINTF(3);

/* Puts "place: " before the message, as a failure passes up through its callers. */
void zoe_error_locate(zoe_error *error, const char *format, ...) ZOE_PRINTF(2);

void zoe_warn(const zoe_error *error, const char *format, ...) ZOE_PRINTF(2);

static inline bool zoe_failed(void)
{
    return false;
}

/* `return zoe_fail(...)`. Macros, so that static analysis sees that they give false. */
#define zoe_fail(error, ...) (zoe_error_set(error, __VA_ARGS__), zoe_failed())
#define zoe_fail_in(error, ...) (zoe_error_locate(error, __VA_ARGS__), zoe_failed())
#define zoe_fail_memory(error) zoe_fail(error, ZOE_NO_MEMORY, "out of memory")

#endif
