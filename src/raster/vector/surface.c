/* Combines a material with a style, and finds the steps of the pixel kernel that it needs. */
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

static zoe_features texture_features(const zoe_surface *surface, const zoe_style *style)
{
    const zoe_image *image = surface->image;
    const bool mipmaps = style->mipmaps && image->half;
    const bool simple = image->texels && is_power_of_two(image->width) &&
                        is_power_of_two(image->height) && surface->wrap_u == ZOE_WRAP_REPEAT &&
                        surface->wrap_v == ZOE_WRAP_REPEAT &&
                        !(mipmaps && surface->filter == ZOE_BILINEAR);
    return ZOE_WITH_TEXTURE | (simple ? 0u : ZOE_WITH_ANY_IMAGE) |
           (surface->filter == ZOE_THREE_POINT ? ZOE_WITH_THREE_POINT : 0u) |
           (surface->filter == ZOE_BILINEAR ? ZOE_WITH_BILINEAR : 0u) |
           (mipmaps ? ZOE_WITH_MIPMAPS : 0u) |
           (style->mapping == ZOE_SUBDIVIDED ? ZOE_WITH_SUBDIVIDED : 0u);
}

static zoe_features features_of(const zoe_surface *surface, const zoe_style *style, bool colored)
{
    const bool table = zoe_style_has_light_table(style);
    const zoe_features varying =
        (surface->image ? texture_features(surface, style) : 0) | (colored ? ZOE_WITH_COLORS : 0u) |
        (style->cel_bands ? ZOE_WITH_CEL_BANDS : 0u) | (table ? ZOE_WITH_LIGHT_TABLE : 0u) |
        (zoe_style_has_fog(style) && !table ? ZOE_WITH_FOG : 0u);
    return varying | (varying && style->mapping == ZOE_AFFINE ? ZOE_WITH_AFFINE : 0u) |
           (surface->blend != ZOE_BLEND_OPAQUE ? ZOE_WITH_ALPHA : 0u);
}

zoe_surface *zoe_surface_create(const zoe_queuing *q, const zoe_material *material,
                                const zoe_image *image, zoe_depth_use depth, bool colored)
{
    const zoe_style *style = &q->frame->style;
    while (image && image->half && style->texel_limit &&
           image->width * image->height > style->texel_limit)
        image = image->half;
    const bool replaced = material->blend == ZOE_BLEND_ALPHA && style->translucency;
    const bool tested = depth != ZOE_DEPTH_IGNORED && style->hiding != ZOE_PAINTER;
    zoe_surface surface = {.image = image,
                           .color = material->color,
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
    surface.features = features_of(&surface, style, colored);
    return ZOE_COPY(q->arena, &surface, 1);
}
