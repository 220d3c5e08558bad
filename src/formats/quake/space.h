/* Quake's space has X forward, Y to the left and Z up, and its front faces run clockwise. */
#ifndef ZOE_FORMATS_QUAKE_SPACE_H
#define ZOE_FORMATS_QUAKE_SPACE_H

#include "core/maths.h"
#include "formats/io/bytes.h"

static inline zoe_vec3 zoe_from_quake(zoe_vec3 v)
{
    return (zoe_vec3){v.y, v.z, v.x};
}

static inline zoe_vec3 zoe_to_quake(zoe_vec3 v)
{
    return (zoe_vec3){v.z, v.x, v.y};
}

/* A vertex of an MDL or MD2 frame: three counts of steps. `origin` and `step` are in our space. */
static inline zoe_vec3 zoe_quake_grid_point(const uint8_t steps[3], zoe_vec3 origin, zoe_vec3 step)
{
    const zoe_vec3 n = zoe_from_quake((zoe_vec3){steps[0], steps[1], steps[2]});
    return zoe_vec3_add(origin, (zoe_vec3){n.x * step.x, n.y * step.y, n.z * step.z});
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
