/* Culling. Half of a character's triangles face away, and many of the others fall between pixel
 * centres. This drops them several at a time, with no branch for each triangle, which makes crowds
 * cheap. */
#include "raster/vector/geometry/corners.h"
#include "raster/vector/kernels.h"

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
    uint32_t *mins, *maxs; /* where the next rectangles go */
} culling;

/* Writes each triangle's rectangle, and sets the sign bit of its max if the triangle is dropped.
 * Returns `count`, or the index of the first triangle that needs clipping. Spare lanes repeat the
 * last triangle. */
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
    const zoe_ints outside =
        (zoe_ints)((c.back[0] | c.back[1] | c.back[2]) >> ZOE_OUTSIDE_SHIFT) > 0;
    const zoe_ints dropped = ~visible | outside | (right - left) | (bottom - top);
    zoe_store_words(job->mins, (zoe_words)left | (zoe_words)top << 16);
    zoe_store_words(job->maxs,
                    (zoe_words)(right | (dropped & INT32_MIN)) | (zoe_words)bottom << 16);
    job->mins += ZOE_LANES;
    job->maxs += ZOE_LANES;
    if (!zoe_sign_bits(outside))
        return count;
    /* With all three corners beyond one plane there is nothing to clip. */
    const zoe_ints gone = (zoe_ints)((c.back[0] & c.back[1] & c.back[2]) >> ZOE_OUTSIDE_SHIFT) > 0;
    return (uint32_t)__builtin_ctz(zoe_sign_bits(outside & ~gone) | 1u << count);
}

/* Removes the dropped rectangles, and finds the run's own rectangle. This is a separate loop so
 * that it does not wait for the long dependency chain in cull(). */
static void compact_items(zoe_run *run, uint32_t first, uint32_t count)
{
    const zoe_items items = run->items;
    zoe_halves least = (zoe_halves){0} + INT16_MAX, most = {0};
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i += ZOE_LANES) {
        const zoe_ints min = (zoe_ints)zoe_load_words(items.mins + i),
                       max = (zoe_ints)zoe_load_words(items.maxs + i);
        const zoe_ints keep = (max >= 0) & (zoe_lane_numbers() < (int32_t)(count - i));
        const uint32_t bits = zoe_sign_bits(keep);
        zoe_store_chosen(items.mins + kept, (zoe_words)min, bits);
        zoe_store_chosen(items.maxs + kept, (zoe_words)max, bits);
        kept += zoe_store_chosen(items.numbers + kept, (zoe_words)zoe_lane_numbers() + (first + i),
                                 bits);
        least = zoe_halves_min(least, (zoe_halves)(min | ~keep) & INT16_MAX);
        most = zoe_halves_max(most, (zoe_halves)(max & keep));
    }
    run->items.count = kept;
    run->min = zoe_min_corner(least);
    run->max = zoe_max_corner(most);
}

uint32_t ZOE_WIDE(zoe_cull_triangles)(const zoe_frame *frame, zoe_run *run, uint32_t first,
                                      uint32_t end)
{
    culling job = {frame->width,
                   frame->height,
                   run->surface->mirrored ? -1.0f : 1.0f,
                   run->surface->double_sided,
                   run->items.mins,
                   run->items.maxs};
    const uint32_t start = first;
    const zoe_vertex *vertices = run->vertices;
    const zoe_indices indices = run->indices;
    uint32_t done = ZOE_LANES;
    /* The first loop takes full packets with 16-bit indices, the usual case. The second takes the
     * rest. */
    for (; indices.narrow && done == ZOE_LANES && first + ZOE_LANES <= end; first += done)
        done = cull(&job, vertices, indices, first, ZOE_LANES);
    for (; done == ZOE_LANES && first < end; first += done)
        done = cull(&job, vertices, indices, first, ZOE_MIN(end - first, ZOE_LANES));
    compact_items(run, start, first - start);
    return first;
}
