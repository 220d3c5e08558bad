/* The floor is a round chequer, like the base of the toy. Each tile has one colour, so it suits
 * every look and costs a GIF only a few of its 256. */
#include "stage/scenery.h"

enum { RINGS = 7, SEGMENTS = 48, SEGMENTS_PER_TILE = 3 };
enum { QUADS = RINGS * SEGMENTS, VERTICES = 4 * QUADS };

static zoe_color tile_color(int ring, int segment, zoe_color sky)
{
    static const float strength[RINGS] = {1, 0.92f, 0.7f, 0.46f, 0.27f, 0.14f, 0.06f};
    const bool light = ring == 0 || (ring + segment / SEGMENTS_PER_TILE) % 2 == 0;
    return zoe_color_lerp(sky, light ? ZOE_RGB(112, 126, 166) : ZOE_RGB(96, 109, 148),
                          strength[ring]);
}

bool zoe_floor_batch(zoe_stage *stage, zoe_box subject, zoe_color sky, zoe_batch *batch)
{
    float *positions = ZOE_TAKE(&stage->frame, float, 3 * zoe_padded(VERTICES));
    zoe_color *colors = ZOE_TAKE(&stage->frame, zoe_color, zoe_padded(VERTICES));
    uint16_t *indices = ZOE_TAKE(&stage->frame, uint16_t, 6 * QUADS);
    if (!positions || !colors || !indices)
        return false;

    zoe_vec3 spokes[SEGMENTS];
    for (int i = 0; i < SEGMENTS; i++) {
        const float angle = 2 * ZOE_PI * (float)i / SEGMENTS;
        spokes[i] = (zoe_vec3){zoe_sin(angle), 0, zoe_cos(angle)};
    }
    for (int quad = 0; quad < QUADS; quad++) {
        const int ring = quad / SEGMENTS, segment = quad % SEGMENTS;
        for (int corner = 0; corner < 4; corner++) {
            const zoe_vec3 spoke = spokes[(segment + corner / 2) % SEGMENTS];
            const float radius = (float)(ring + corner % 2) + (ring + corner % 2 ? 0.5f : 0);
            zoe_planes_set(positions, VERTICES, (uint32_t)(4 * quad + corner),
                           zoe_vec3_scale(spoke, radius));
            colors[4 * quad + corner] = tile_color(ring, segment, sky);
        }
        static const int order[6] = {0, 1, 3, 0, 3, 2};
        for (int i = 0; i < 6; i++)
            indices[6 * quad + i] = (uint16_t)(4 * quad + order[i]);
    }

    zoe_vec3 centre = zoe_box_centre(subject);
    centre.y = subject.min.y;
    *batch = (zoe_batch){
        .model_from_mesh = zoe_affine_placed(centre, 0, zoe_box_diagonal(subject) * 0.15f),
        .depth = ZOE_DEPTH_IGNORED,
        .triangles = {VERTICES, 2 * QUADS, {indices}, positions, .colors = colors},
    };
    return true;
}
