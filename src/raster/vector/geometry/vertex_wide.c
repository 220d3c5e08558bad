/* Transform and lighting. It reads planes in mesh space, and writes one zoe_vertex for each
 * vertex. */
#include "raster/vector/color_lanes.h"
#include "raster/vector/kernels.h"

typedef struct vectors {
    zoe_floats x, y, z;
} vectors;

ZOE_INLINE vectors turn(const zoe_affine *m, const float *planes, size_t stride)
{
    const zoe_floats x = zoe_load(planes), y = zoe_load(planes + stride),
                     z = zoe_load(planes + 2 * stride);
    return (vectors){m->x.x * x + m->y.x * y + m->z.x * z, m->x.y * x + m->y.y * y + m->z.y * z,
                     m->x.z * x + m->y.z * y + m->z.z * z};
}

/* Each test is "not inside", so that NaN lands outside and the clipper drops it. */
ZOE_INLINE zoe_words outside_bits(vectors p, zoe_floats reach, float near)
{
    const zoe_ints bits = (~(p.z >= near) & 1 << ZOE_NEAR) | (~(p.x >= -reach) & 1 << ZOE_LEFT) |
                          (~(p.x <= reach) & 1 << ZOE_RIGHT) | (~(p.y >= -reach) & 1 << ZOE_ABOVE) |
                          (~(p.y <= reach) & 1 << ZOE_BELOW);
    return (zoe_words)bits << ZOE_OUTSIDE_SHIFT;
}

ZOE_INLINE zoe_floats subpixels(zoe_floats pixels, int32_t size, bool snap)
{
    const zoe_ints exact = zoe_round(pixels * ZOE_SUBPIXELS + zoe_subpixel_origin(size));
    return (zoe_floats)(snap ? (exact + ZOE_SUBPIXELS / 2) & -ZOE_SUBPIXELS : exact);
}

ZOE_INLINE zoe_floats lambert(zoe_floats cosine, zoe_floats ambient, float diffuse)
{
    return zoe_lanes_min(ambient + diffuse * zoe_lanes_max(cosine, zoe_splat(0)), zoe_splat(1));
}

/* The light that reaches one side of a surface, besides that of the main lamp. */
typedef struct fill_light {
    vectors color;
    zoe_floats grey; /* for the styles that have only one level of light */
} fill_light;

ZOE_INLINE void add_lamp(fill_light *fill, zoe_vec3 color, zoe_floats strength)
{
    strength = zoe_lanes_max(strength, zoe_splat(0));
    fill->color.x += color.x * strength;
    fill->color.y += color.y * strength;
    fill->color.z += color.z * strength;
    fill->grey += (color.x + color.y + color.z) / 3 * strength;
}

/* Adds the further lamps to the front and the back. The position and normal are in view space. */
static void add_lamps(const zoe_frame *frame, const vectors *position, const vectors *normal,
                      fill_light sides[2])
{
    for (uint32_t i = 0; i < frame->lamp_count; i++) {
        const zoe_light_source lamp = frame->lamps[i];
        vectors to = {zoe_splat(lamp.position.x), zoe_splat(lamp.position.y),
                      zoe_splat(lamp.position.z)};
        zoe_floats strength = zoe_splat(1);
        if (lamp.range > 0) {
            to = (vectors){to.x - position->x, to.y - position->y, to.z - position->z};
            const zoe_floats squared = to.x * to.x + to.y * to.y + to.z * to.z;
            const zoe_floats left =
                zoe_lanes_max(1 - squared / (lamp.range * lamp.range), zoe_splat(0));
            strength = left * left / zoe_lanes_sqrt(squared);
        }
        strength *= to.x * normal->x + to.y * normal->y + to.z * normal->z;
        add_lamp(&sides[0], lamp.color, strength);
        add_lamp(&sides[1], lamp.color, -strength);
    }
}

ZOE_INLINE zoe_words light_color(zoe_vec3 diffuse, zoe_floats cosine, vectors fill, vectors albedo)
{
    return zoe_pack_bytes(zoe_round(albedo.x * lambert(cosine, fill.x, diffuse.x)),
                          zoe_round(albedo.y * lambert(cosine, fill.y, diffuse.y)),
                          zoe_round(albedo.z * lambert(cosine, fill.z, diffuse.z)),
                          zoe_splat_int(0));
}

ZOE_INLINE vectors channels(zoe_words color)
{
    return (vectors){zoe_to_floats(zoe_byte(color, ZOE_RED)),
                     zoe_to_floats(zoe_byte(color, ZOE_GREEN)),
                     zoe_to_floats(zoe_byte(color, ZOE_BLUE))};
}

ZOE_INLINE zoe_words tinted(zoe_words colors, zoe_color tint)
{
    const zoe_spread t = zoe_spread_out(zoe_splat_word(tint));
    return zoe_spread_pack(
        zoe_spread_mul(zoe_spread_out(colors), (zoe_spread){t.red_blue + 1, t.green_alpha + 1}));
}

/* Computes zoe_vertex.shade. A light table has no fog colour, so with one, distance dims the light
 * instead. */
ZOE_INLINE zoe_words shade_bytes(const zoe_frame *frame, const fill_light sides[2],
                                 zoe_floats cosine, zoe_floats depth)
{
    const zoe_style *style = &frame->style;
    const zoe_floats fog =
        zoe_style_has_fog(style)
            ? zoe_lanes_clamp((depth - style->fog_start) / (style->fog_end - style->fog_start), 0,
                              1)
            : zoe_splat(0);
    const zoe_floats full = zoe_style_has_light_table(style) ? 255 * (1 - fog) : zoe_splat(255);
    const float diffuse = frame->light.diffuse.y;
    return zoe_pack_bytes(zoe_round(full * lambert(cosine, sides[0].grey, diffuse)),
                          zoe_round(full * lambert(-cosine, sides[1].grey, diffuse)),
                          zoe_round(255 * fog), zoe_splat_int(0));
}

/* The constants of one call. They are a local copy, so the compiler knows that stores do not change
 * them. */
typedef struct constants {
    zoe_affine screen_from_mesh, for_normals;
    zoe_triangles in;
    zoe_light light;
    size_t stride;
    float near, far;
    int32_t width, height;
} constants;

/* `plain` selects the usual case at compile time: in perspective, lit by one lamp, in one colour,
 * and with no snapping, fog or per-pixel light. */
ZOE_INLINE void project(const zoe_vertex_job *job, const constants *c, bool plain, zoe_vertex *out)
{
    const zoe_style *style = &job->frame->style;
    const bool snap = !plain && style->snap, lit = plain || job->lit;
    const bool lights_pixels = !plain && zoe_style_lights_pixels(style);
    const bool shaded = lights_pixels || (!plain && zoe_style_has_fog(style));
    const bool double_sided = job->double_sided, orthographic = !plain && job->frame->orthographic;
    const zoe_vec3 ambient = lit ? c->light.ambient : (zoe_vec3){1, 1, 1};
    const fill_light no_lamps = {{zoe_splat(ambient.x), zoe_splat(ambient.y), zoe_splat(ambient.z)},
                                 zoe_splat(ambient.y)};
    const zoe_color tint = job->color;
    const zoe_vec3 origin = c->screen_from_mesh.origin, lamp = c->light.direction;
    for (size_t v = 0; v < c->in.vertex_count; v += ZOE_LANES) {
        vectors p = turn(&c->screen_from_mesh, c->in.positions + v, c->stride);
        p = (vectors){p.x + origin.x, p.y + origin.y, p.z + origin.z};
        const zoe_floats divisor = orthographic ? zoe_splat(1) : p.z, scale = 1 / divisor;
        /* This is zoe_inverse_depth(). */
        const zoe_floats inverse_depth =
            orthographic ? (c->near + c->far - p.z) / (c->near * c->far) : scale;
        vectors place = {subpixels(p.x * scale, c->width, snap),
                         subpixels(p.y * scale, c->height, snap), inverse_depth};
        zoe_words outside = {0};
        const zoe_floats reach = divisor * ZOE_GUARD_BAND;
        const zoe_ints inside =
            (p.z >= c->near) & (zoe_lanes_abs(p.x) <= reach) & (zoe_lanes_abs(p.y) <= reach);
        if (zoe_sign_bits(~inside)) {
            outside = outside_bits(p, reach, c->near);
            place = (vectors){zoe_select(inside, place.x, p.x), zoe_select(inside, place.y, p.y),
                              zoe_select(inside, place.z, p.z)};
        }

        zoe_floats u = c->in.uvs ? zoe_load(c->in.uvs + v) : zoe_splat(0);
        zoe_floats w = c->in.uvs ? zoe_load(c->in.uvs + c->stride + v) : zoe_splat(0);
        zoe_floats cosine = zoe_splat(0);
        fill_light sides[2] = {no_lamps, no_lamps};
        if (lit || (!plain && job->sphere_mapped)) {
            const vectors n = turn(&c->for_normals, c->in.normals + v, c->stride);
            const zoe_floats length = zoe_lanes_sqrt(n.x * n.x + n.y * n.y + n.z * n.z);
            cosine = (lamp.x * n.x + lamp.y * n.y + lamp.z * n.z) / length;
            if (!plain && lit && job->frame->lamp_count) {
                const vectors q = turn(&job->view_from_mesh, c->in.positions + v, c->stride);
                const zoe_vec3 o = job->view_from_mesh.origin;
                fill_light lamps[2] = {no_lamps, no_lamps};
                add_lamps(job->frame, &(vectors){q.x + o.x, q.y + o.y, q.z + o.z},
                          &(vectors){n.x / length, n.y / length, n.z / length}, lamps);
                sides[0] = lamps[0];
                sides[1] = lamps[1];
            }
            if (!plain && job->sphere_mapped) {
                u = 0.5f + 0.5f * zoe_lanes_clamp(n.x / length, -1, 1);
                w = 0.5f - 0.5f * zoe_lanes_clamp(n.y / length, -1, 1);
            }
        }

        const zoe_words albedo = !plain && c->in.colors
                                     ? tinted(zoe_load_words(c->in.colors + v), tint)
                                     : zoe_splat_word(tint);
        zoe_words front = albedo, back = albedo & 0xffffff;
        if (lit && !lights_pixels) {
            front = light_color(c->light.diffuse, cosine, sides[0].color, channels(albedo)) |
                    (albedo & 0xff000000);
            if (double_sided)
                back = light_color(c->light.diffuse, -cosine, sides[1].color, channels(albedo));
        }
        const zoe_words shade =
            shaded ? shade_bytes(job->frame, sides, cosine, p.z) : (zoe_words){0};
        zoe_store_records(&out[v].x, sizeof *out, place.x, place.y, place.z,
                          (zoe_floats)(back | outside));
        zoe_store_records(&out[v].u, sizeof *out, u, w, (zoe_floats)front, (zoe_floats)shade);
    }
}

void ZOE_WIDE(zoe_project_vertices)(const zoe_vertex_job *job, zoe_vertex *vertices)
{
    const zoe_frame *frame = job->frame;
    const constants c = {zoe_affine_mul(zoe_frame_projection(frame), job->view_from_mesh),
                         zoe_affine_for_normals(job->view_from_mesh),
                         *job->triangles,
                         frame->light,
                         zoe_padded(job->triangles->vertex_count),
                         frame->near,
                         frame->far,
                         frame->width,
                         frame->height};
    if (ZOE_LANES > 1 && job->lit && !c.in.colors && !frame->style.snap && !frame->orthographic &&
        !frame->lamp_count && !zoe_style_has_fog(&frame->style) &&
        !zoe_style_lights_pixels(&frame->style))
        project(job, &c, true, vertices);
    else
        project(job, &c, false, vertices);
}
