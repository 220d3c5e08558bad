/* A feature is a small chart whose colour stands out from the charts that it touches. */
#include "bake/mesh/features.h"

#include "asset/build/order.h"

#define LEAST_CONTRAST 70.0f /* as a distance between colours, whose channels go to 255 */
#define LEAST_SHARE 5e-5f    /* of the model's surface */
#define MOST_SHARE 5e-3f
enum { CORNERS = 4 };

typedef struct chart {
    float area, border_count;
    zoe_vec3 color, border_color; /* sums, by area and by shared vertex */
    uint32_t first_vertex;        /* of a list */
} chart;

typedef struct finder {
    const zoe_welded *welded;
    chart *charts;   /* indexed by zoe_welded.charts */
    uint32_t *nexts; /* each vertex's next in its chart, or ZOE_NONE */
    chart whole;
} finder;

static uint32_t wrapped_texel(float coordinate, uint32_t size)
{
    return (uint32_t)zoe_clamp((coordinate - floorf(coordinate)) * (float)size, 0, (float)size - 1);
}

static zoe_vec3 triangle_color(const zoe_draft *draft, const zoe_draft_mesh *mesh,
                               const uint32_t *corners)
{
    const zoe_material *material = &draft->materials[mesh->material];
    zoe_color color =
        zoe_color_mul(material->color, mesh->colors ? mesh->colors[corners[0]] : ZOE_WHITE);
    if (material->image != ZOE_NONE && mesh->uvs) {
        const zoe_image *image = &draft->images[material->image];
        const zoe_vec2 a = mesh->uvs[corners[0]], b = mesh->uvs[corners[1]],
                       c = mesh->uvs[corners[2]];
        color = zoe_color_mul(
            color, zoe_image_at(image, wrapped_texel((a.x + b.x + c.x) / 3, image->width),
                                wrapped_texel((a.y + b.y + c.y) / 3, image->height)));
    }
    return (zoe_vec3){(float)zoe_color_channel(color, ZOE_RED),
                      (float)zoe_color_channel(color, ZOE_GREEN),
                      (float)zoe_color_channel(color, ZOE_BLUE)};
}

static void add_area(chart *to, zoe_vec3 color, float area)
{
    to->area += area;
    to->color = zoe_vec3_add_scaled(to->color, color, area);
}

static zoe_vec3 mean_color(const chart *of)
{
    return zoe_vec3_scale(of->color, of->area > 0 ? 1 / of->area : 0);
}

static void add_border(chart *to, const chart *other)
{
    to->border_color = zoe_vec3_add(to->border_color, mean_color(other));
    to->border_count++;
}

static void measure_charts(finder *f, const zoe_draft *draft, const uint32_t *places)
{
    const zoe_welded *welded = f->welded;
    for (const zoe_draft_mesh *mesh = draft->meshes; mesh < draft->meshes + draft->mesh_count;
         mesh++)
        for (size_t t = 0; t < mesh->triangle_count; t++) {
            const uint32_t *corners = mesh->indices + 3 * t, first = mesh->origins[corners[0]];
            const zoe_vec3 a = welded->positions[first];
            const float area = zoe_vec3_length(
                zoe_vec3_cross(zoe_vec3_sub(welded->positions[mesh->origins[corners[1]]], a),
                               zoe_vec3_sub(welded->positions[mesh->origins[corners[2]]], a)));
            const zoe_vec3 color = triangle_color(draft, mesh, corners);
            add_area(&f->charts[welded->charts[first]], color, area);
            add_area(&f->whole, color, area);
        }
    for (uint32_t v = 0; v < welded->vertex_count; v++)
        f->charts[v].first_vertex = ZOE_NONE;
    for (uint32_t v = 0; v < welded->vertex_count; v++) {
        chart *own = &f->charts[welded->charts[v]], *other = &f->charts[welded->charts[places[v]]];
        f->nexts[v] = own->first_vertex;
        own->first_vertex = v;
        if (own != other) {
            add_border(own, other);
            add_border(other, own);
        }
    }
}

/* Zero if the chart is no feature. One that touches no other is compared with the whole model. */
static float importance(const finder *f, const chart *c)
{
    const float share = c->area / f->whole.area;
    const zoe_vec3 around = c->border_count > 0
                                ? zoe_vec3_scale(c->border_color, 1 / c->border_count)
                                : mean_color(&f->whole);
    const float contrast = zoe_vec3_distance(mean_color(c), around);
    return share > LEAST_SHARE && share < MOST_SHARE && contrast > LEAST_CONTRAST
               ? contrast * contrast * sqrtf(sqrtf(share))
               : 0;
}

/* Farthest point sampling. The first pick only leads to one end of the chart, and is not marked. */
static void mark_chart(const finder *f, const chart *c, uint8_t *marks)
{
    const zoe_vec3 *positions = f->welded->positions;
    uint32_t picks[CORNERS + 1] = {c->first_vertex};
    for (uint32_t count = 1; count <= CORNERS; count++) {
        float farthest = -1;
        for (uint32_t v = c->first_vertex; v != ZOE_NONE; v = f->nexts[v]) {
            float nearest = INFINITY;
            for (uint32_t i = count > 1; i < count; i++)
                nearest = zoe_min(nearest, zoe_vec3_distance(positions[v], positions[picks[i]]));
            marks[v] = ZOE_IN_FEATURE;
            if (nearest > farthest) {
                farthest = nearest;
                picks[count] = v;
            }
        }
    }
    for (uint32_t i = 1; i <= CORNERS; i++)
        marks[f->welded->alike[picks[i]]] = ZOE_FEATURE_CORNER;
}

uint8_t *zoe_mark_features(const zoe_draft *draft, const zoe_welded *welded, const uint32_t *places,
                           uint32_t most, zoe_arena *arena)
{
    const uint32_t count = welded->vertex_count;
    uint8_t *marks = ZOE_NEW(arena, uint8_t, count);
    const zoe_arena_mark start = zoe_arena_save(arena);
    finder f = {welded, ZOE_NEW(arena, chart, count), ZOE_TAKE(arena, uint32_t, count)};
    uint64_t *keys = ZOE_TAKE(arena, uint64_t, count);
    if (!marks || !f.charts || !f.nexts || !keys)
        return NULL;
    measure_charts(&f, draft, places);
    for (uint32_t c = 0; c < count; c++)
        keys[c] = UINT32_MAX - (uint32_t)importance(&f, &f.charts[c]);
    const uint32_t *order = zoe_order_by_key(keys, count, arena);
    if (!order)
        return NULL;
    for (uint32_t i = 0; i < ZOE_MIN(most, count) && keys[order[i]] < UINT32_MAX; i++)
        mark_chart(&f, &f.charts[order[i]], marks);
    zoe_arena_rewind(arena, start);
    return marks;
}
