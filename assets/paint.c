/* Each brush is a signed distance field. One sample for each texel then gives antialiased edges. */
#include "assets/paint.h"

/* A border around each chart stops texture filtering from reading its neighbours. */
#define BORDER 1.0f

/* Texels for each millimetre. Rows run down, so y is negative. */
static zoe_vec2 chart_scale(const zoe_chart *chart)
{
    return (zoe_vec2){((float)chart->width - 2 * BORDER) / (chart->high.x - chart->low.x),
                      ((float)chart->height - 2 * BORDER) / (chart->low.y - chart->high.y)};
}

static zoe_vec2 texel_from_chart(const zoe_chart *chart, float x, float y)
{
    const zoe_vec2 scale = chart_scale(chart);
    return (zoe_vec2){(float)chart->x + BORDER + (x - chart->low.x) * scale.x,
                      (float)chart->y + BORDER + (y - chart->high.y) * scale.y};
}

zoe_vec2 zoe_chart_place(const zoe_chart *chart, zoe_vec3 point)
{
    return texel_from_chart(chart, chart->view == ZOE_FROM_SIDE ? point.z : point.x,
                            chart->view == ZOE_FROM_ABOVE ? point.z : point.y);
}

static float length(float x, float y)
{
    return sqrtf(x * x + y * y);
}

/* Negative inside the stroke. */
static float distance_to(const zoe_stroke *stroke, zoe_vec2 p)
{
    const zoe_vec2 a = stroke->a, b = stroke->b;
    const float x = p.x - a.x, y = p.y - a.y;
    if (stroke->brush == ZOE_BRUSH_OVAL)
        return (length(x / b.x, y / b.y) - 1) * zoe_min(b.x, b.y);
    if (stroke->brush == ZOE_BRUSH_BOX) {
        const float out_x = zoe_max(-x, p.x - b.x) + stroke->radius;
        const float out_y = zoe_max(-y, p.y - b.y) + stroke->radius;
        const float farther = zoe_max(out_x, out_y);
        return (out_x > 0 && out_y > 0 ? length(out_x, out_y) : farther) - stroke->radius;
    }
    const float run = b.x - a.x, rise = b.y - a.y;
    const float along = zoe_clamp((x * run + y * rise) / (run * run + rise * rise), 0, 1);
    const float radius = stroke->radius * (stroke->brush == ZOE_BRUSH_TAPER ? 1 - along : 1);
    return length(x - run * along, y - rise * along) - radius;
}

/* Returns the bounding box of a stroke, in texels, clipped to the chart. */
static zoe_box stroke_bounds(const zoe_chart *chart, const zoe_stroke *stroke, float blur)
{
    zoe_vec2 a = stroke->a, b = stroke->b;
    float reach = stroke->radius + blur;
    if (stroke->brush == ZOE_BRUSH_OVAL) {
        reach = blur * zoe_max(b.x, b.y) / zoe_min(b.x, b.y);
        a = (zoe_vec2){a.x - b.x, a.y - b.y};
        b = (zoe_vec2){stroke->a.x + b.x, stroke->a.y + b.y};
    }
    const zoe_vec2 first =
        texel_from_chart(chart, zoe_min(a.x, b.x) - reach, zoe_max(a.y, b.y) + reach);
    const zoe_vec2 last =
        texel_from_chart(chart, zoe_max(a.x, b.x) + reach, zoe_min(a.y, b.y) - reach);
    const float left = (float)chart->x, right = left + (float)chart->width;
    const float top = (float)chart->y, bottom = top + (float)chart->height;
    return (zoe_box){{zoe_clamp(first.x, left, right), zoe_clamp(first.y, top, bottom), 0},
                     {zoe_clamp(last.x + 1, left, right), zoe_clamp(last.y + 1, top, bottom), 0}};
}

static void paint_stroke(zoe_color *texels, uint32_t width, const zoe_chart *chart,
                         const zoe_stroke *stroke)
{
    const zoe_vec2 scale = chart_scale(chart), origin = texel_from_chart(chart, 0, 0);
    const float blur = zoe_max(stroke->blur, 1 / zoe_min(scale.x, -scale.y));
    const zoe_box box = stroke_bounds(chart, stroke, blur);
    for (uint32_t y = (uint32_t)box.min.y; y < (uint32_t)box.max.y; y++)
        for (uint32_t x = (uint32_t)box.min.x; x < (uint32_t)box.max.x; x++) {
            const zoe_vec2 p = {((float)x + 0.5f - origin.x) / scale.x,
                                ((float)y + 0.5f - origin.y) / scale.y};
            const float cover = 0.5f - distance_to(stroke, p) / blur;
            zoe_color *texel = &texels[y * width + x];
            if (cover > 0)
                *texel = cover < 1 ? zoe_color_lerp(*texel, stroke->color, cover) : stroke->color;
        }
}

bool zoe_paint_material(zoe_draft *draft, const char *name, uint32_t width, uint32_t height,
                        const zoe_chart *charts, size_t chart_count)
{
    zoe_color *texels = ZOE_NEW(&draft->arena, zoe_color, width * height);
    draft->images = ZOE_NEW(&draft->arena, zoe_image, 1);
    draft->materials = ZOE_NEW(&draft->arena, zoe_material, 1);
    if (draft->arena.failed)
        return false;

    for (const zoe_chart *chart = charts; chart < charts + chart_count; chart++) {
        for (uint32_t y = chart->y; y < chart->y + chart->height; y++)
            for (uint32_t x = chart->x; x < chart->x + chart->width; x++)
                texels[y * width + x] = chart->ground;
        for (size_t i = 0; i < chart->stroke_count; i++)
            paint_stroke(texels, width, chart, &chart->strokes[i]);
    }
    draft->image_count = draft->material_count = 1;
    draft->images[0] = (zoe_image){.width = width, .height = height, .texels = texels};
    draft->materials[0] = ZOE_MATERIAL_DEFAULT;
    draft->materials[0].name = name;
    draft->materials[0].image = 0;
    return true;
}
