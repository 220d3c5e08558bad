/* Combines a material with a style, and chooses the specialised pixel kernel that can draw the
 * result. */
#include "raster/vector/run.h"

/* A decal is tested as if it were nearer by the width of this many pixels. */
#define DECAL_PIXELS 3.0f

static float decal_bias(const zoe_frame *frame)
{
    /* In an orthographic view, inverse depth falls from its greatest value to about zero over the
     * whole depth range. */
    return 1 + DECAL_PIXELS / (frame->orthographic ? frame->focal.y * frame->far : frame->focal.y);
}

static bool is_power_of_two(uint32_t n)
{
    return (n & (n - 1)) == 0;
}

static zoe_shader choose_shader(const zoe_surface *surface, const zoe_style *style)
{
    const zoe_image *image = surface->image;
    if (surface->blend != ZOE_BLEND_OPAQUE || style->mapping != ZOE_PERSPECTIVE ||
        zoe_style_has_fog(style) || zoe_style_lights_pixels(style))
        return ZOE_SHADER_ANY;
    if (!image)
        return ZOE_SHADER_COLOR;
    if (!image->texels || !is_power_of_two(image->width) || !is_power_of_two(image->height) ||
        surface->wrap_u != ZOE_WRAP_REPEAT || surface->wrap_v != ZOE_WRAP_REPEAT ||
        surface->filter == ZOE_THREE_POINT || style->mipmaps)
        return ZOE_SHADER_ANY;
    return surface->filter == ZOE_NEAREST ? ZOE_SHADER_NEAREST : ZOE_SHADER_BILINEAR;
}

zoe_surface *zoe_surface_create(const zoe_queuing *q, const zoe_material *material,
                                const zoe_image *image, zoe_depth_use depth)
{
    const zoe_style *style = &q->frame->style;
    while (image && image->half && style->texel_limit &&
           image->width * image->height > style->texel_limit)
        image = image->half;
    const bool replaced = material->blend == ZOE_BLEND_ALPHA && style->translucency;
    const bool tested = depth != ZOE_DEPTH_IGNORED && style->hiding != ZOE_PAINTER;
    zoe_surface surface = {.image = image,
                           .filter = material->pixelated ? ZOE_NEAREST : style->filter,
                           .wrap_u = material->wrap_u,
                           .wrap_v = material->wrap_v,
                           .blend = replaced ? style->translucency : material->blend,
                           .depth_bias = depth == ZOE_DEPTH_DECAL ? decal_bias(q->frame) : 1,
                           .cutoff = material->cutoff,
                           .double_sided = material->double_sided,
                           .tests_depth = tested,
                           .writes_depth = tested && depth == ZOE_DEPTH_SOLID &&
                                           material->blend <= ZOE_BLEND_MASK,
                           .sorts = depth != ZOE_DEPTH_IGNORED};
    surface.solid = surface.writes_depth && surface.blend == ZOE_BLEND_OPAQUE &&
                    style->hiding == ZOE_DEPTH_FLOAT;
    surface.shader = choose_shader(&surface, style);
    return ZOE_COPY(q->arena, &surface, 1);
}
