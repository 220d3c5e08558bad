/* Contexts, and the checks on arguments that all calls share. */
#include "api/handles.h"

#include <string.h>

const char *zoe_version(void)
{
    return ZOE_VERSION;
}

/* A larger size means that the caller did not set the field. */
enum { MAX_DESC_BYTES = 4096 };

/* These two functions return NULL, or a description of the problem. */
static const char *size_fault(const void *given)
{
    if (!given)
        return "the descriptor is NULL";
    const size_t size = *(const size_t *)given;
    if (size < sizeof size || size > MAX_DESC_BYTES)
        return "the descriptor's size is not set: use ZOE_DESC, or set it to sizeof the descriptor";
    return NULL;
}

/* Fields that the caller's version lacks become zero, which is their default. Fields that this
 * version lacks must be zero, or they would be silently ignored. Padding may hold any bytes, so a
 * new field must start after the descriptor's old size, with no padding between or after new
 * fields. */
static const char *copy_desc(const void *given, void *copy, size_t size)
{
    memset(copy, 0, size);
    const char *fault = size_fault(given);
    if (fault)
        return fault;
    const size_t given_size = *(const size_t *)given;
    for (size_t i = size; i < given_size; i++)
        if (((const char *)given)[i])
            return "the descriptor has fields that Zoetrope " ZOE_VERSION " lacks: update it";
    memcpy(copy, given, ZOE_MIN(size, given_size));
    return NULL;
}

bool zoe_write_desc(zoe_context *context, void *given, const void *known, size_t size)
{
    const char *fault = size_fault(given);
    if (fault)
        return zoe_misuse(context, "%s", fault);
    const size_t given_size = *(const size_t *)given;
    memset(given, 0, given_size);
    memcpy(given, known, ZOE_MIN(size, given_size));
    *(size_t *)given = given_size;
    return true;
}

bool zoe_read_desc(zoe_context *context, const void *given, void *copy, size_t size)
{
    const char *fault = copy_desc(given, copy, size);
    return !fault || zoe_misuse(context, "%s", fault);
}

static void pass_warning_on(void *user, const char *message)
{
    const zoe_context *context = user;
    zoe_error warning;
    zoe_error_set(&warning, ZOE_NO_FAILURE, "%s", message);
    zoe_reword_flags(&warning, true);
    context->warn(context->user, warning.message);
}

zoe_status zoe_context_create(const zoe_context_desc *desc, zoe_context **context)
{
    zoe_context_desc d = {0};
    if (context)
        *context = NULL;
    if (!context || (desc && copy_desc(desc, &d, sizeof d)) || !d.allocate != !d.release)
        return ZOE_ERROR_USAGE;

    const zoe_allocator allocator =
        d.allocate ? (zoe_allocator){d.allocate, d.release, d.user} : zoe_heap;
    zoe_context *made = allocator.allocate(allocator.user, sizeof *made);
    if (!made)
        return ZOE_ERROR_MEMORY;
    *made = (zoe_context){.allocator = allocator,
                          .error = {.warn = d.warn ? pass_warning_on : NULL, .user = made},
                          .warn = d.warn,
                          .user = d.user,
                          .slots.arena = zoe_arena_create(&allocator),
                          .simd = zoe_simd_best(),
                          .scratch = zoe_arena_create(&allocator)};
    if (d.thread_count > 1)
        made->workers = zoe_workers_create(
            &allocator, d.thread_count == ZOE_ALL_PROCESSORS ? 0 : d.thread_count);
    if (d.thread_count <= 1 || made->workers)
        made->renderer = zoe_renderer_create(&allocator, made->workers, made->simd);
    if (!made->renderer) {
        zoe_context_destroy(made);
        return ZOE_ERROR_MEMORY;
    }
    *context = made;
    return ZOE_OK;
}

void zoe_context_destroy(zoe_context *context)
{
    if (!zoe_begin(context))
        return;
    while (context->players)
        zoe_player_free(context->players);
    zoe_holdings_destroy(context);
    zoe_renderer_destroy(context->renderer);
    if (context->workers)
        zoe_workers_destroy(context->workers);
    zoe_arena_destroy(&context->scratch);
    const zoe_allocator allocator = context->allocator;
    if (context->palette)
        allocator.release(allocator.user, context->palette);
    allocator.release(allocator.user, context);
}

const char *zoe_context_message(const zoe_context *context)
{
    return context ? context->error.message
                   : "there is no context: memory ran out, or its descriptor lacks a size or half "
                     "of an allocator";
}

zoe_status zoe_finish_failure(zoe_context *context)
{
    static const zoe_status statuses[] = {[ZOE_NO_FAILURE] = ZOE_ERROR_USAGE,
                                          [ZOE_BAD_INPUT] = ZOE_ERROR_DATA,
                                          [ZOE_UNSUPPORTED] = ZOE_ERROR_UNSUPPORTED,
                                          [ZOE_PAST_LIMIT] = ZOE_ERROR_LIMIT,
                                          [ZOE_IO_FAILED] = ZOE_ERROR_IO,
                                          [ZOE_NO_MEMORY] = ZOE_ERROR_MEMORY,
                                          [ZOE_BAD_USAGE] = ZOE_ERROR_USAGE};
    if (!context)
        return ZOE_ERROR_USAGE;
    zoe_reword_flags(&context->error, true);
    return statuses[context->error.cause];
}

bool zoe_check_choice(zoe_context *context, uint32_t value, uint32_t last, const char *what)
{
    return value <= last || zoe_misuse(context, "%s is %lu, but must be at most %lu", what,
                                       (unsigned long)value, (unsigned long)last);
}

bool zoe_check_range(zoe_context *context, float value, float low, float high, const char *what)
{
    return (value >= low && value <= high) ||
           zoe_misuse(context, "%s must be a number from %ld to %ld", what, (long)low, (long)high);
}

bool zoe_check_numbers(zoe_context *context, const float *values, size_t count, const char *what)
{
    if (!zoe_check_given(context, values, what))
        return false;
    /* The squares must be finite too, so that lengths can be computed. */
    for (size_t i = 0; i < count; i++)
        if (!(fabsf(values[i]) <= 1e18f))
            return zoe_misuse(context, "%s is not finite, or is beyond 1e18", what);
    return true;
}

bool zoe_read_matrix(zoe_context *context, const float columns[16], zoe_affine *matrix)
{
    if (!zoe_check_numbers(context, columns, 16, "matrix"))
        return false;
    /* The most common mistake is a row-major matrix. */
    const float *m = columns;
    if (fabsf(m[3]) + fabsf(m[7]) + fabsf(m[11]) + fabsf(m[15] - 1) > 1e-4f)
        return zoe_misuse(context, "the matrix's bottom row is not 0, 0, 0, 1: store it column "
                                   "after column");
    *matrix = zoe_affine_from_columns(columns);
    return true;
}

const char *zoe_look_name(uint32_t index)
{
    return index < ZOE_LOOK_COUNT ? zoe_looks[index].name : NULL;
}

const zoe_look *zoe_look_named(zoe_context *context, const char *name)
{
    const zoe_look *look = name ? zoe_look_find(name) : zoe_looks;
    if (!look)
        (void)zoe_misuse(context, "there is no look \"%s\"; zoe_look_name() lists them", name);
    return look;
}
