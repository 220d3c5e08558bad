/* The loops of painter.c that visit every triangle. */
#include "raster/vector/geometry/corners.h"
#include "raster/vector/kernels.h"

bool ZOE_WIDE(zoe_mean_depths)(const zoe_frame *frame, const zoe_run *run, float *depths)
{
    const zoe_items items = run->items;
    const float near = frame->near, far = frame->far, divisor = 3 * run->surface->depth_bias;
    zoe_floats least = zoe_splat(INFINITY);
    for (uint32_t first = 0; first < items.count; first += ZOE_LANES) {
        uint32_t corners[ZOE_LANES];
        const zoe_ints wanted = zoe_lane_numbers() < (int32_t)(items.count - first);
        zoe_store_words(corners, 3 * zoe_select_words(wanted, zoe_load_words(items.numbers + first),
                                                      zoe_splat_word(items.numbers[first])));
        ZOE_KEEP_IN_MEMORY(corners);
        zoe_floats sum = zoe_splat(0);
        ZOE_UNROLL
        for (size_t c = 0; c < 3; c++) {
            uint32_t at[ZOE_LANES];
            ZOE_UNROLL
            for (size_t lane = 0; lane < ZOE_LANES; lane++)
                at[lane] = zoe_index_at(run->indices, corners[lane] + c) *
                           (uint32_t)(sizeof(zoe_vertex) / sizeof(float));
            const zoe_floats inverse_depth =
                (zoe_floats)zoe_gather_at((const void *)&run->vertices->inverse_depth, at);
            least = zoe_lanes_min(least, inverse_depth);
            /* This is zoe_depth_from_inverse(). */
            sum +=
                frame->orthographic ? near + far - inverse_depth * (near * far) : 1 / inverse_depth;
        }
        zoe_store(depths + first, sum / divisor);
    }
    return !zoe_sign_bits(least <= 1 / far);
}

zoe_slots ZOE_WIDE(zoe_fit_slots)(const float *depths, uint32_t count, uint32_t slot_count)
{
    zoe_floats nears = zoe_splat(INFINITY), fars = zoe_splat(-INFINITY);
    for (uint32_t i = 0; i < count; i += ZOE_LANES) {
        /* Spare lanes get NaN, which min and max ignore. */
        const zoe_floats depth = (zoe_floats)((zoe_ints)zoe_load(depths + i) |
                                              (zoe_lane_numbers() >= (int32_t)(count - i)));
        nears = zoe_lanes_min(depth, nears);
        fars = zoe_lanes_max(depth, fars);
    }
    float near = INFINITY, far = -INFINITY;
    for (int lane = 0; lane < ZOE_LANES; lane++) {
        near = zoe_min(nears[lane], near);
        far = zoe_max(fars[lane], far);
    }
    return zoe_slots_between(near, far, slot_count);
}

void ZOE_WIDE(zoe_rank_depths)(float *depths, uint32_t count, zoe_slots slots, uint32_t first)
{
    for (uint32_t i = 0; i < count; i += ZOE_LANES) {
        const zoe_ints slot = zoe_truncate(zoe_lanes_clamp(
            (zoe_load(depths + i) - slots.near) * slots.per_depth, 0, (float)(slots.count - 1)));
        zoe_store_words(depths + i,
                        first - i - (zoe_words)zoe_lane_numbers() - (zoe_words)slot * count);
    }
}
