/* Quake's space has X forward, Y to the left and Z up, and its front faces run clockwise. */
#ifndef ZOE_FORMATS_QUAKE_SPACE_H
#define ZOE_FORMATS_QUAKE_SPACE_H

#include "core/maths.h"
#include "formats/bytes.h"

static inline zoe_vec3 zoe_from_quake(zoe_vec3 v)
{
    return (zoe_vec3){v.y, v.z, v.x};
}

static inline zoe_vec3 zoe_to_quake(zoe_vec3 v)
{
    return (zoe_vec3){v.z, v.x, v.y};
}

/* These two convert as they go. */
static inline zoe_vec3 zoe_quake_read_vec3(zoe_cursor *in)
{
    const float x = zoe_cursor_float(in), y = zoe_cursor_float(in), z = zoe_cursor_float(in);
    return zoe_from_quake((zoe_vec3){x, y, z});
}

static inline void zoe_quake_write_vec3(zoe_buffer *out, zoe_vec3 v)
{
    v = zoe_to_quake(v);
    zoe_buffer_float(out, v.x);
    zoe_buffer_float(out, v.y);
    zoe_buffer_float(out, v.z);
}

#endif
