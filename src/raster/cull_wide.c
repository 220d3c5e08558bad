/* Culling. A character's triangles are mostly small: half face away, and many of the rest fall
 * between pixel centres. Dropping those several at a time, with no branch for any one, is what
 * makes crowds cheap. */
#include "raster/corners.h"
#include "raster/kernels.h"

/* The first and last pixel centre that a triangle may cover, along one axis. */
ZOE_INLINE zoe_ints first_pixel(const zoe_ints at[3])
{
    const zoe_ints low = zoe_ints_min(zoe_ints_min(at[0], at[1]), at[2]);
    return zoe_ints_max((zoe_ints)((zoe_words)low + (ZOE_SUBPIXELS - 1)) >> ZOE_SUBPIXEL_BITS,
                        zoe_splat_int(0));
}

ZOE_INLINE zoe_ints last_pixel(const zoe_ints at[3], int32_t size)
{
    const zoe_ints high = zoe_ints_max(zoe_ints_max(at[0], at[1]), at[2]);
    return zoe_ints_min((zoe_ints)((zoe_words)high - 1) >> ZOE_SUBPIXEL_BITS,
                        zoe_splat_int(size - 1));
}

typedef struct culling {
    int32_t width, height;
    float facing; /* the sign of a visible triangle's area */
    bool double_sided;
    zoe_items items;
} culling;

/* Returns how many of the `count` triangles it dealt with: fewer if one needs clipping.
 * Spare lanes repeat the last. */
ZOE_INLINE uint32_t cull(culling *job, const zoe_vertex *vertices, zoe_indices indices,
                         uint32_t first, uint32_t count)
{
    zoe_corners c;
    ZOE_UNROLL
    for (int corner = 0; corner < 3; corner++) {
        const void *pointers[ZOE_LANES];
        ZOE_UNROLL
        for (uint32_t lane = 0; lane < ZOE_LANES; lane++)
            pointers[lane] = &vertices[zoe_index_at(
                indices, 3 * ((size_t)first + ZOE_MIN(lane, count - 1)) + (size_t)corner)];
        zoe_load_corner(&c, corner, pointers);
    }
    const zoe_ints left = first_pixel(c.x), right = last_pixel(c.x, job->width);
    const zoe_ints top = first_pixel(c.y), bottom = last_pixel(c.y, job->height);
    const zoe_floats area = zoe_doubled_area(&c);
    const zoe_ints visible = (job->double_sided ? zoe_lanes_abs(area) : area * job->facing) > 0;
    uint32_t keep = zoe_sign_bits(visible & ~((right - left) | (bottom - top)));

    const uint32_t outside =
        zoe_sign_bits((zoe_ints)((c.back[0] | c.back[1] | c.back[2]) >> ZOE_OUTSIDE_SHIFT) > 0);
    if (outside) {
        /* With all three corners beyond one plane there is nothing to clip. */
        const uint32_t gone =
            zoe_sign_bits((zoe_ints)((c.back[0] & c.back[1] & c.back[2]) >> ZOE_OUTSIDE_SHIFT) > 0);
        count = (uint32_t)__builtin_ctz((outside & ~gone) | 1u << count);
        keep &= ~outside;
    }
    keep &= zoe_first_lanes(count);

    zoe_items *items = &job->items;
    zoe_store_chosen(items->mins + items->count, (zoe_words)left | (zoe_words)top << 16, keep);
    zoe_store_chosen(items->maxs + items->count, (zoe_words)right | (zoe_words)bottom << 16, keep);
    items->count += zoe_store_chosen(items->numbers + items->count,
                                     (zoe_words)zoe_lane_numbers() + first, keep);
    return count;
}

static void enclose_items(zoe_run *run)
{
    const zoe_items *items = &run->items;
    zoe_ints left = zoe_splat_int(INT16_MAX), top = left, right = {0}, bottom = {0};
    for (uint32_t i = 0; i < items->count; i += ZOE_LANES) {
        const zoe_ints real = zoe_lane_numbers() < (int32_t)(items->count - i);
        const zoe_ints min = ((zoe_ints)zoe_load_words(items->mins + i) | ~real) & 0x7fff7fff;
        const zoe_ints max = (zoe_ints)zoe_load_words(items->maxs + i) & real;
        left = zoe_ints_min(left, min & 0xffff);
        top = zoe_ints_min(top, min >> 16);
        right = zoe_ints_max(right, max & 0xffff);
        bottom = zoe_ints_max(bottom, max >> 16);
    }
    int32_t box[4] = {left[0], top[0], right[0], bottom[0]};
    for (int lane = 1; lane < ZOE_LANES; lane++) {
        box[0] = ZOE_MIN(box[0], left[lane]);
        box[1] = ZOE_MIN(box[1], top[lane]);
        box[2] = ZOE_MAX(box[2], right[lane]);
        box[3] = ZOE_MAX(box[3], bottom[lane]);
    }
    run->min = zoe_corner(box[0], box[1]);
    run->max = zoe_corner(box[2], box[3]);
}

uint32_t ZOE_WIDE(zoe_cull_triangles)(const zoe_frame *frame, zoe_run *run, uint32_t first,
                                      uint32_t end)
{
    culling job = {frame->width, frame->height, run->surface->mirrored ? -1.0f : 1.0f,
                   run->surface->double_sided, run->items};
    const zoe_vertex *vertices = run->vertices;
    const zoe_indices indices = run->indices;
    uint32_t done = ZOE_LANES;
    /* Whole groups with 16-bit indices, which is nearly everything; then whatever is left. */
    for (; indices.narrow && done == ZOE_LANES && first + ZOE_LANES <= end; first += done)
        done = cull(&job, vertices, indices, first, ZOE_LANES);
    for (; done == ZOE_LANES && first < end; first += done)
        done = cull(&job, vertices, indices, first, ZOE_MIN(end - first, ZOE_LANES));
    run->items.count = job.items.count;
    enclose_items(run);
    return first;
}
