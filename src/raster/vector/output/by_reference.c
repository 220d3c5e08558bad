/* Passes projected triangles to the plain rasterizer. It has no mipmaps, and it draws subdivided
 * mapping in true perspective. */
#include "raster/reference.h"
#include "raster/vector/kernels.h"

_Static_assert(ZOE_REFERENCE_SUBPIXELS == ZOE_SUBPIXELS, "positions are passed as they are");

static float byte_of(uint32_t word, int byte)
{
    return (float)zoe_color_channel(word, byte) / 255;
}

static bool shows_its_back(const zoe_run *run, uint32_t item)
{
    const zoe_vertex *a = zoe_item_corner(run, item, 0), *b = zoe_item_corner(run, item, 1),
                     *c = zoe_item_corner(run, item, 2);
    const int64_t area =
        (int64_t)(c->x - a->x) * (b->y - a->y) - (int64_t)(b->x - a->x) * (c->y - a->y);
    return run->surface->mirrored ? area > 0 : area < 0;
}

static zoe_reference_vertex unpack(const zoe_vertex *v, bool back)
{
    const zoe_color color = back ? v->back : v->color;
    return (zoe_reference_vertex){v->x,
                                  v->y,
                                  v->inverse_depth,
                                  {[ZOE_VARYING_RED] = byte_of(color, ZOE_RED),
                                   [ZOE_VARYING_GREEN] = byte_of(color, ZOE_GREEN),
                                   [ZOE_VARYING_BLUE] = byte_of(color, ZOE_BLUE),
                                   [ZOE_VARYING_ALPHA] = byte_of(v->color, ZOE_ALPHA),
                                   [ZOE_VARYING_U] = v->u,
                                   [ZOE_VARYING_V] = v->v,
                                   [ZOE_VARYING_LIGHT] = byte_of(v->shade, back),
                                   [ZOE_VARYING_FOG] = byte_of(v->shade, 2)}};
}

void zoe_draw_by_reference(const zoe_tile *tile, const zoe_run *run)
{
    const zoe_frame *frame = tile->frame;
    const zoe_surface *s = run->surface;
    const zoe_reference_target target = {tile->left,      tile->top,    tile->right, tile->bottom,
                                         ZOE_TILE_STRIDE, tile->colors, tile->depths};
    const zoe_reference_surface surface = {
        .style = &frame->style,
        .image = s->image,
        .filter = s->filter,
        .wrap_u = s->wrap_u,
        .wrap_v = s->wrap_v,
        .blend = s->blend,
        .cutoff = s->cutoff,
        .tests_depth = s->tests_depth,
        .writes_depth = s->writes_depth,
        .shadow = s->once,
        .depth_bias = s->depth_bias,
        .depth_step = frame->style.hiding == ZOE_DEPTH_16_BITS ? 1 / (frame->near * 65535) : 0};
    for (uint32_t i = 0; i < run->items.count; i++) {
        const bool back = shows_its_back(run, i);
        zoe_reference_vertex corners[3];
        for (size_t c = 0; c < 3; c++)
            corners[c] = unpack(zoe_item_corner(run, i, c), back);
        zoe_reference_draw(&target, &surface, corners);
    }
}
