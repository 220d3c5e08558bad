#include "measure/work.h"

#include "embedded/frame.h"
#include "raster/scanline/triangle.h"

#include <stdlib.h>

static double shape_vertices(const zoe_fixed_mix *mix, const zoe_fixed_part *part)
{
    const zoe_fixed_shape *shapes = ZOE_FIXED_ITEMS(mix->model, zoe_fixed_shape, part->shapes);
    double count = 0;
    if (mix->model->frame_count)
        return part->shapes.count == 1
                   ? 0
                   : (mix->layers[0].frame_fraction >> 4 ? 2.0 : 1.0) * part->vertex_count;
    for (uint32_t target = 1; target < part->shapes.count; target++)
        if (abs(zoe_fixed_morph_weight(mix, part->first_weight + target - 1)) >= 8)
            count += shapes[target].count;
    return count > 0 ? count + part->vertex_count : 0;
}

static double influence_count(const zoe_fixed_model *model, const zoe_fixed_part *part)
{
    const zoe_fixed_influence *influences =
        ZOE_FIXED_AT(model, zoe_fixed_influence, part->influences);
    uint32_t count = 0;
    for (uint32_t left = (uint32_t)part->vertex_count << ZOE_FIXED_WEIGHT_BITS; left > 0; count++)
        left -= influences[count].weight;
    return count;
}

static void count_actor(const zoe_embedded_actor *actor, double *counts)
{
    zoe_fixed_mix mix;
    zoe_fixed_mix_of(actor, &mix);
    const zoe_fixed_model *model = mix.model;
    if (model->parts.count) {
        counts[ZOE_WORK_NODES] += model->nodes.count;
        counts[ZOE_WORK_CHANNELS] += (double)(mix.layers[0].end - mix.layers[0].channels);
    }
    for (uint32_t p = 0; p < model->parts.count; p++) {
        const zoe_fixed_part *part = ZOE_FIXED_ITEMS(model, zoe_fixed_part, model->parts) + p;
        counts[ZOE_WORK_BONES] += part->bones.count;
        counts[part->influences ? ZOE_WORK_SKINNED_VERTICES : ZOE_WORK_VERTICES] +=
            part->vertex_count;
        counts[ZOE_WORK_EXTRA_INFLUENCES] +=
            part->influences ? influence_count(model, part) - part->vertex_count : 0;
        counts[ZOE_WORK_SHAPE_VERTICES] += shape_vertices(&mix, part);
        counts[ZOE_WORK_TRIANGLES] += part->triangle_count;
    }
}

/* A triangle has as many pixels as its area, and as many spans as its rows. */
static void count_triangle(const zoe_scanline_frame *frame, const zoe_scanline_item *item,
                           double *counts)
{
    const zoe_scanline_batch *batch = &frame->batches[item->batch];
    const uint16_t *index = batch->mesh.indices + 3 * (size_t)item->triangle;
    const zoe_screen_vertex *a = batch->mesh.vertices + index[0],
                            *b = batch->mesh.vertices + index[1],
                            *c = batch->mesh.vertices + index[2];
    const int32_t top = item->top - frame->drawn.top, rows = item->bottom - item->top;
    const int32_t bands = (top + rows - 1) / frame->band_rows - top / frame->band_rows + 1;
    const int32_t size =
        zoe_int_max(rows << ZOE_SUBPIXEL_BITS, zoe_int_max(abs(b->x - a->x), abs(c->x - a->x)));
    counts[size >= ZOE_SMALL_TRIANGLE ? ZOE_WORK_LARGE_SETUPS : ZOE_WORK_SETUPS] += bands;
    counts[ZOE_WORK_SPANS] += rows;
    if ((a->light[0] | b->light[0] | c->light[0]) & ZOE_OUTSIDE)
        return;
    const double area = (double)abs((c->x - a->x) * (b->y - a->y) - (b->x - a->x) * (c->y - a->y)) /
                        (2 << 2 * ZOE_SUBPIXEL_BITS);
    counts[batch->flags & ZOE_SCANLINE_UNTEXTURED ? ZOE_WORK_PLAIN_PIXELS
                                                  : ZOE_WORK_TEXTURED_PIXELS] += area;
}

static double area_of(int32_t left, int32_t top, int32_t right, int32_t bottom)
{
    return (double)zoe_int_max(right - left, 0) * zoe_int_max(bottom - top, 0);
}

void zoe_count_work(const zoe_embedded_scene *scene, const void *block,
                    double counts[ZOE_WORK_KINDS])
{
    const zoe_scanline_frame *frame = &((const zoe_embedded_block *)block)->frame;
    counts[ZOE_WORK_FRAMES]++;
    counts[ZOE_WORK_SCREENS]++;
    counts[ZOE_WORK_BAND_PIXELS] +=
        area_of(frame->drawn.left, frame->drawn.top, frame->drawn.right, frame->drawn.bottom);
    for (int32_t i = 0; i < scene->actor_count; i++)
        count_actor(&scene->actors[i], counts);
    for (const zoe_scanline_item *item = frame->items; item < frame->items + frame->item_count;
         item++) {
        const zoe_scanline_batch *batch = &frame->batches[item->batch];
        if (batch->kind == &zoe_scanline_meshes)
            count_triangle(frame, item, counts);
        else
            counts[ZOE_WORK_SPRITE_PIXELS] += area_of(batch->sprite.left, batch->sprite.top,
                                                      batch->sprite.right, batch->sprite.bottom);
    }
}
