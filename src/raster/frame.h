/* The settings for a whole picture, and its projection. View space looks down -Z. */
#ifndef ZOE_RASTER_FRAME_H
#define ZOE_RASTER_FRAME_H

#include "raster/style.h"

typedef struct zoe_frame {
    zoe_simd simd;
    int32_t width, height;
    /* In pixels: x = centre.x + focal.x * view x / zoe_divisor(), and y likewise but downward. */
    zoe_vec2 focal, centre;
    float near, far;
    zoe_style style;
    zoe_light light; /* in view space */
    zoe_color sky_top, sky_bottom;
    bool keep_picture;
    bool small_meshes;           /* allows small_mesh_wide.c, which needs 130 kB of scratch */
    bool visibility_buffer;      /* tiles have one, which needs SIMD; see vector/visibility.h */
    const zoe_image *sphere_map; /* needed if the style has shine */
    bool orthographic;           /* needs affine mapping, which is then exact */
    zoe_vec3 up;                 /* the world's Y axis, in view space */
    uint32_t lamp_count;
    const zoe_light_source *lamps; /* in view space */
} zoe_frame;

/* The w of homogeneous coordinates: what x and y are divided by. */
static inline float zoe_divisor(const zoe_frame *frame, float depth)
{
    return frame->orthographic ? 1 : depth;
}

/* The depth test needs a value that is linear across the screen. In perspective that is 1 / depth.
 * In an orthographic view it is the depth itself, scaled to run from 1 / near to 1 / far as well,
 * so that later stages need not know the projection. */
static inline float zoe_inverse_depth(const zoe_frame *frame, float depth)
{
    return frame->orthographic ? (frame->near + frame->far - depth) / (frame->near * frame->far)
                               : 1 / depth;
}

static inline float zoe_depth_from_inverse(const zoe_frame *frame, float inverse_depth)
{
    return frame->orthographic
               ? frame->near + frame->far - inverse_depth * (frame->near * frame->far)
               : 1 / inverse_depth;
}

/* Returns the view-space point that lies at this depth behind a position in pixels. */
static inline zoe_vec3 zoe_unproject(const zoe_frame *frame, zoe_vec2 pixel, float depth)
{
    const float w = zoe_divisor(frame, depth);
    return (zoe_vec3){(pixel.x - frame->centre.x) / frame->focal.x * w,
                      (frame->centre.y - pixel.y) / frame->focal.y * w, -depth};
}

#endif
