/* The floor is a round chequer, like the base of the toy. Each tile has one colour, so it suits
 * every look and costs a GIF only a few of its 256. */
#include "viewer/scenery.h"

enum { RINGS = 7, SEGMENTS = 48, SEGMENTS_PER_TILE = 3 };
enum { QUADS = RINGS * SEGMENTS, VERTICES = 4 * QUADS };

/* It fades into the sky, ring by ring. */
static const float strength[RINGS] = {1, 0.92f, 0.7f, 0.46f, 0.27f, 0.14f, 0.06f};

static zoe_color tile_color(int ring, int segment, zoe_color sky)
{
    const bool light = ring == 0 || (ring + segment / SEGMENTS_PER_TILE) % 2 == 0;
    return zoe_color_lerp(sky, light ? ZOE_LIGHT_TILE : ZOE_DARK_TILE, strength[ring]);
}

static void find_spokes(zoe_vec3 spokes[SEGMENTS])
{
    for (int i = 0; i < SEGMENTS; i++) {
        const float angle = 2 * ZOE_PI * (float)i / SEGMENTS;
        spokes[i] = (zoe_vec3){zoe_sin(angle), 0, zoe_cos(angle)};
    }
}

/* Corners 0 and 1 lie on the quad's first spoke, and 1 and 3 on its outer edge. */
static zoe_vec3 corner_of(const zoe_vec3 spokes[SEGMENTS], int quad, int corner)
{
    const int circle = quad / SEGMENTS + corner % 2;
    return zoe_vec3_scale(spokes[(quad + corner / 2) % SEGMENTS],
                          circle ? (float)circle + 0.5f : 0);
}

static bool lay_tiles(zoe_arena *arena, const zoe_vec3 spokes[SEGMENTS], zoe_color sky,
                      zoe_batch *batch)
{
    static const int order[6] = {0, 1, 3, 0, 3, 2};
    float *positions = ZOE_TAKE(arena, float, 3 * zoe_padded(VERTICES));
    zoe_color *colors = ZOE_TAKE(arena, zoe_color, zoe_padded(VERTICES));
    uint16_t *indices = ZOE_TAKE(arena, uint16_t, 6 * QUADS);
    if (!positions || !colors || !indices)
        return false;
    for (int quad = 0; quad < QUADS; quad++) {
        const zoe_color color = tile_color(quad / SEGMENTS, quad % SEGMENTS, sky);
        for (int corner = 0; corner < 4; corner++) {
            const uint32_t vertex = (uint32_t)(4 * quad + corner);
            zoe_planes_set(positions, VERTICES, vertex, corner_of(spokes, quad, corner));
            colors[vertex] = color;
        }
        for (int i = 0; i < 6; i++)
            indices[6 * quad + i] = (uint16_t)(4 * quad + order[i]);
    }
    batch->triangles = (zoe_triangles){VERTICES, 2 * QUADS, {indices}, positions, .colors = colors};
    return true;
}

/* Where every triangle's edges are drawn, the floor's own would swamp the character's. */
static bool lay_lines(zoe_arena *arena, const zoe_vec3 spokes[SEGMENTS], zoe_color sky,
                      zoe_color ink, zoe_batch *batch)
{
    zoe_line *lines = ZOE_TAKE(arena, zoe_line, 2 * QUADS);
    if (!lines)
        return false;
    for (int quad = 0; quad < QUADS; quad++) {
        const zoe_color color = zoe_color_lerp(sky, ink, 0.4f * strength[quad / SEGMENTS]);
        const zoe_vec3 outer = corner_of(spokes, quad, 1);
        lines[batch->line_count++] = (zoe_line){outer, corner_of(spokes, quad, 3), color};
        if (quad >= SEGMENTS && quad % SEGMENTS_PER_TILE == 0)
            lines[batch->line_count++] = (zoe_line){outer, corner_of(spokes, quad, 0), color};
    }
    batch->lines = lines;
    return true;
}

bool zoe_floor_batch(zoe_stage *stage, zoe_box subject, const zoe_scene *scene, zoe_batch *batch)
{
    zoe_vec3 spokes[SEGMENTS], centre = zoe_box_centre(subject);
    find_spokes(spokes);
    centre.y = subject.min.y;
    *batch = (zoe_batch){zoe_affine_placed(centre, 0, zoe_box_diagonal(subject) * 0.15f),
                         .depth = ZOE_DEPTH_IGNORED};
    const zoe_style *style = &scene->style;
    if (!style->wire_color)
        return lay_tiles(&stage->frame, spokes, scene->sky_bottom, batch);
    return lay_lines(&stage->frame, spokes, scene->sky_bottom,
                     style->shading == ZOE_WIREFRAME ? style->wire_color : ZOE_INK, batch);
}
