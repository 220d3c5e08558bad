/* The sprite back end: it picks one cell of the atlas, and finds its rectangle on the screen. */
#include "embedded/frame.h"

static zoe_embedded_needs needs(const zoe_fixed_model *model)
{
    (void)model;
    return (zoe_embedded_needs){.batches = 1, .items = 1};
}

/* Returns the direction that points most nearly at the eye. This needs no arc tangent. */
static uint32_t nearest_direction(const zoe_fixed_model *model, const int32_t from_eye[3])
{
    uint32_t nearest = 0;
    int64_t least = INT64_MAX;
    for (uint32_t d = 0; d < model->direction_count; d++) {
        const uint32_t angle = model->yaw + d * 65536 / model->direction_count;
        const int64_t along = (int64_t)from_eye[0] * zoe_fixed_sin(angle) +
                              (int64_t)from_eye[2] * zoe_fixed_cos(angle);
        if (along < least) {
            least = along;
            nearest = d;
        }
    }
    return nearest;
}

/* One axis of the rectangle. `anchor` and `texel` are in 16.16 pixels. */
typedef struct stretch {
    int32_t first, end;
    uint32_t start, step; /* in 16.16 texels from the cell's edge */
} stretch;

static int32_t first_pixel(int64_t position, int32_t size)
{
    return zoe_int_clamp(zoe_scale_by_bits(position + ZOE_FIXED_ONE / 2 - 1, -16), 0, size);
}

static stretch stretch_of(int64_t anchor, int32_t texel, int32_t offset, int32_t texels,
                          int32_t size)
{
    const int64_t edge = anchor + (int64_t)offset * texel;
    stretch s = {first_pixel(edge, size), first_pixel(edge + (int64_t)texels * texel, size), 0, 0};
    if (s.first < s.end) {
        /* Both are rounded down, so the last pixel stays inside the cell. */
        s.start = (uint32_t)(((int64_t)s.first * ZOE_FIXED_ONE - edge) * ZOE_FIXED_ONE / texel);
        s.step = (uint32_t)zoe_mul_div(ZOE_FIXED_ONE, ZOE_FIXED_ONE, texel);
    }
    return s;
}

static stretch place_axis(const zoe_fixed_view *view, int axis, const int32_t anchor[3],
                          int32_t texel, int32_t offset, int32_t texels)
{
    const int32_t size = axis ? view->scene->height : view->scene->width;
    const int32_t depth = -anchor[2], focal = zoe_scale_by_bits(view->focal[axis], ZOE_GUARD_BITS);
    const int64_t centre = (int64_t)(size - 1) * (ZOE_FIXED_ONE / 2) +
                           (int64_t)view->shift[axis] * (1 << ZOE_GUARD_BITS);
    const int32_t texel_bits = 16 - ZOE_FIXED_TEXEL_BITS - view->mix.model->position_bits;
    const int32_t pixels =
        zoe_scale_by_bits((int64_t)texel * (axis ? -focal : focal) / depth, texel_bits);
    return stretch_of(centre + zoe_mul_div(anchor[axis], focal, depth), zoe_int_max(pixels, 2),
                      offset, texels, size);
}

static void emit(const zoe_fixed_view *view, const zoe_fixed_deformer *deformer,
                 zoe_embedded_output *out)
{
    (void)deformer;
    const zoe_fixed_model *model = view->mix.model;
    zoe_fixed_affine m;
    int32_t anchor[3], from_eye[3];
    zoe_fixed_model_from_node(&view->mix, model->node, &m);
    zoe_fixed_affine_mul(&m, &view->view_from_model, &m);
    zoe_fixed_affine_point(&m, model->anchor, anchor);
    const int32_t z = zoe_scale_by_bits(-(int64_t)anchor[2], view->clip_bits);
    if (model->cells.count == 0 || z < view->projection.near_z || anchor[2] == INT32_MIN)
        return;
    zoe_fixed_affine_unrotate(&m, anchor, from_eye);
    const zoe_fixed_cell *cell = ZOE_FIXED_ITEMS(model, zoe_fixed_cell, model->cells) +
                                 (size_t)view->mix.layers[0].frames[0] * model->direction_count +
                                 nearest_direction(model, from_eye);
    const int32_t texel = zoe_fixed_mul(
        model->texel_size,
        zoe_fixed_length((const int32_t[]){m.rows[0][1], m.rows[1][1], m.rows[2][1]}));
    const stretch x = place_axis(view, 0, anchor, texel, cell->left, cell->width);
    const stretch y = place_axis(view, 1, anchor, texel, cell->top, cell->height);
    if (x.first >= x.end || y.first >= y.end)
        return;
    const uint32_t left = (uint32_t)cell->x << 16, right = left + ((uint32_t)cell->width << 16) - 1;
    out->frame->batches[out->frame->batch_count++] = (zoe_scanline_batch){
        .kind = &zoe_scanline_sprites,
        .flags = out->flags,
        .texture = zoe_embedded_texture(model, cell->texture),
        .sprite = {x.first, y.first, x.end, y.end,
                   cell->mirrored ? right - x.start : left + x.start,
                   ((uint32_t)cell->y << 16) + y.start, cell->mirrored ? 0 - x.step : x.step,
                   y.step, zoe_project_depth(&view->projection, zoe_reciprocal_of((uint32_t)z))}};
}

const zoe_embedded_technique zoe_embedded_sprite = {0, needs, emit, NULL};
