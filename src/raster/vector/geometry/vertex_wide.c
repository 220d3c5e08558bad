/* Transform and lighting. It reads planes in mesh space, and writes one zoe_vertex for each
 * vertex. */
#include "raster/vector/color_lanes.h"
#include "raster/vector/kernels.h"

typedef struct vectors {
    zoe_floats x, y, z;
} vectors;

/* The columns of an affine matrix. */
typedef struct matrices {
    vectors x, y, z, origin;
} matrices;

ZOE_INLINE vectors transform(const matrices *m, vectors v)
{
    return (vectors){m->x.x * v.x + m->y.x * v.y + m->z.x * v.z,
                     m->x.y * v.x + m->y.y * v.y + m->z.y * v.z,
                     m->x.z * v.x + m->y.z * v.y + m->z.z * v.z};
}

ZOE_INLINE vectors transform_point(const matrices *m, vectors v)
{
    v = transform(m, v);
    return (vectors){v.x + m->origin.x, v.y + m->origin.y, v.z + m->origin.z};
}

ZOE_INLINE vectors load_vectors(const float *planes, size_t stride)
{
    return (vectors){zoe_load(planes), zoe_load(planes + stride), zoe_load(planes + 2 * stride)};
}

ZOE_INLINE vectors splat_vector(zoe_vec3 v)
{
    return (vectors){zoe_splat(v.x), zoe_splat(v.y), zoe_splat(v.z)};
}

ZOE_INLINE zoe_floats dot(vectors a, vectors b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

ZOE_INLINE vectors scaled_cross(vectors a, vectors b, zoe_floats scale)
{
    return (vectors){(a.y * b.z - a.z * b.y) * scale, (a.z * b.x - a.x * b.z) * scale,
                     (a.x * b.y - a.y * b.x) * scale};
}

static void multiply(matrices *c_from_a, const zoe_affine *c_from_b, const matrices *b_from_a)
{
    const matrices m = {splat_vector(c_from_b->x), splat_vector(c_from_b->y),
                        splat_vector(c_from_b->z), splat_vector(c_from_b->origin)};
    *c_from_a = (matrices){transform(&m, b_from_a->x), transform(&m, b_from_a->y),
                           transform(&m, b_from_a->z), transform_point(&m, b_from_a->origin)};
}

/* The matrices of some batches, one batch in each lane. */
typedef struct transforms {
    matrices view_from_mesh, screen_from_mesh, for_normals;
} transforms;

static void find_transforms(transforms *t, const zoe_vertex_job *job, uint32_t first)
{
    const void *records[ZOE_LANES];
    ZOE_UNROLL
    for (uint32_t lane = 0; lane < ZOE_LANES; lane++)
        records[lane] = &job->batches[ZOE_MIN(first + lane, job->batch_count - 1)].model_from_mesh;
    zoe_floats n[12];
    ZOE_UNROLL
    for (size_t i = 0; i < 12; i += 4)
        zoe_load_records(records, i * sizeof(float), n + i);
    const matrices model_from_mesh = {
        {n[0], n[1], n[2]}, {n[3], n[4], n[5]}, {n[6], n[7], n[8]}, {n[9], n[10], n[11]}};
    const zoe_affine projection = zoe_frame_projection(job->frame);
    multiply(&t->view_from_mesh, job->view_from_model, &model_from_mesh);
    multiply(&t->screen_from_mesh, &projection, &t->view_from_mesh);
    /* This is zoe_affine_for_normals(). */
    const matrices *m = &t->view_from_mesh;
    const zoe_floats size = dot(m->x, m->x) + dot(m->y, m->y) + dot(m->z, m->z);
    const zoe_ints mirrored = dot(scaled_cross(m->x, m->y, zoe_splat(1)), m->z) < 0;
    const zoe_floats scale =
        zoe_select(mirrored, zoe_splat(-3), zoe_splat(3)) / zoe_lanes_max(size, zoe_splat(1e-30f));
    t->for_normals = (matrices){scaled_cross(m->y, m->z, scale), scaled_cross(m->z, m->x, scale),
                                scaled_cross(m->x, m->y, scale)};
}

/* Copies one lane's matrix to all lanes. */
ZOE_INLINE vectors lane_vector(const vectors *v, size_t lane)
{
    return splat_vector((zoe_vec3){v->x[lane], v->y[lane], v->z[lane]});
}

ZOE_INLINE matrices lane_matrix(const matrices *m, size_t lane)
{
    return (matrices){lane_vector(&m->x, lane), lane_vector(&m->y, lane), lane_vector(&m->z, lane),
                      lane_vector(&m->origin, lane)};
}

/* Each test is "not inside", so that NaN lands outside and the clipper drops it. */
ZOE_INLINE zoe_words outside_bits(vectors p, zoe_floats reach, float near)
{
    const zoe_ints bits = (~(p.z >= near) & 1 << ZOE_NEAR) | (~(p.x >= -reach) & 1 << ZOE_LEFT) |
                          (~(p.x <= reach) & 1 << ZOE_RIGHT) | (~(p.y >= -reach) & 1 << ZOE_ABOVE) |
                          (~(p.y <= reach) & 1 << ZOE_BELOW);
    return (zoe_words)bits << ZOE_OUTSIDE_SHIFT;
}

ZOE_INLINE zoe_floats subpixels(zoe_floats pixels, zoe_floats middle)
{
    return (zoe_floats)zoe_round(pixels * ZOE_SUBPIXELS + middle);
}

ZOE_INLINE zoe_floats snapped(zoe_floats position)
{
    return (zoe_floats)(((zoe_words)position + ZOE_SUBPIXELS / 2) & -(uint32_t)ZOE_SUBPIXELS);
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
    zoe_light light;
    float near, far;
    zoe_floats middle_x, middle_y; /* see zoe_subpixel_origin() */
    vectors tint;
} constants;

/* The usual cases, which are selected at compile time. Both are in perspective and in one colour,
 * with no fog or per-pixel light. */
typedef enum variant {
    GENERAL,
    ONE_LAMP,
    SHAPE_ONLY /* unlit and untextured, such as a shadow */
} variant;

ZOE_INLINE void project(const zoe_vertex_job *job, const constants *c, const zoe_triangles in,
                        const transforms *t, size_t lane, variant kind, zoe_vertex *out)
{
    const matrices screen_from_mesh = lane_matrix(&t->screen_from_mesh, lane);
    const matrices for_normals = lane_matrix(&t->for_normals, lane);
    const size_t stride = zoe_padded(in.vertex_count);
    const zoe_style *style = &job->frame->style;
    const bool plain = kind != GENERAL, lit = plain ? kind == ONE_LAMP : job->lit;
    const bool snap = style->snap, has_uvs = kind != SHAPE_ONLY && in.uvs;
    const bool lights_pixels = !plain && zoe_style_lights_pixels(style);
    const bool shaded = lights_pixels || (!plain && zoe_style_has_fog(style));
    const bool double_sided = job->double_sided, orthographic = !plain && job->frame->orthographic;
    const zoe_vec3 ambient = lit ? c->light.ambient : (zoe_vec3){1, 1, 1};
    const fill_light no_lamps = {{zoe_splat(ambient.x), zoe_splat(ambient.y), zoe_splat(ambient.z)},
                                 zoe_splat(ambient.y)};
    const zoe_color tint = job->color;
    const zoe_vec3 lamp = c->light.direction;
    for (size_t v = 0; v < in.vertex_count; v += ZOE_LANES) {
        const vectors position = load_vectors(in.positions + v, stride);
        const vectors p = transform_point(&screen_from_mesh, position);
        const zoe_floats divisor = orthographic ? zoe_splat(1) : p.z, scale = 1 / divisor;
        /* This is zoe_inverse_depth(). */
        const zoe_floats inverse_depth =
            orthographic ? (c->near + c->far - p.z) / (c->near * c->far) : scale;
        vectors place = {subpixels(p.x * scale, c->middle_x), subpixels(p.y * scale, c->middle_y),
                         inverse_depth};
        if (snap)
            place = (vectors){snapped(place.x), snapped(place.y), place.z};
        zoe_words outside = {0};
        const zoe_floats reach = divisor * ZOE_GUARD_BAND;
        const zoe_ints inside =
            (p.z >= c->near) & (zoe_lanes_abs(p.x) <= reach) & (zoe_lanes_abs(p.y) <= reach);
        if (zoe_sign_bits(~inside)) {
            outside = outside_bits(p, reach, c->near);
            place = (vectors){zoe_select(inside, place.x, p.x), zoe_select(inside, place.y, p.y),
                              zoe_select(inside, place.z, p.z)};
        }

        zoe_floats u = has_uvs ? zoe_load(in.uvs + v) : zoe_splat(0);
        zoe_floats w = has_uvs ? zoe_load(in.uvs + stride + v) : zoe_splat(0);
        zoe_floats cosine = zoe_splat(0);
        fill_light sides[2] = {no_lamps, no_lamps};
        if (lit || (!plain && job->sphere_mapped)) {
            const vectors n = transform(&for_normals, load_vectors(in.normals + v, stride));
            const zoe_floats length = zoe_lanes_sqrt(n.x * n.x + n.y * n.y + n.z * n.z);
            cosine = (lamp.x * n.x + lamp.y * n.y + lamp.z * n.z) / length;
            if (!plain && lit && job->frame->lamp_count) {
                const matrices view_from_mesh = lane_matrix(&t->view_from_mesh, lane);
                const vectors in_view = transform_point(&view_from_mesh, position);
                fill_light lamps[2] = {no_lamps, no_lamps};
                add_lamps(job->frame, &in_view,
                          &(vectors){n.x / length, n.y / length, n.z / length}, lamps);
                sides[0] = lamps[0];
                sides[1] = lamps[1];
            }
            if (!plain && job->sphere_mapped) {
                u = 0.5f + 0.5f * zoe_lanes_clamp(n.x / length, -1, 1);
                w = 0.5f - 0.5f * zoe_lanes_clamp(n.y / length, -1, 1);
            }
        }

        const zoe_words albedo = !plain && in.colors ? tinted(zoe_load_words(in.colors + v), tint)
                                                     : zoe_splat_word(tint);
        zoe_words front = albedo, back = albedo & 0xffffff;
        if (lit && !lights_pixels) {
            const vectors reflected = plain ? c->tint : channels(albedo);
            front = light_color(c->light.diffuse, cosine, sides[0].color, reflected) |
                    (albedo & 0xff000000);
            if (double_sided)
                back = light_color(c->light.diffuse, -cosine, sides[1].color, reflected);
        }
        const zoe_words shade =
            shaded ? shade_bytes(job->frame, sides, cosine, p.z) : (zoe_words){0};
        zoe_store_records(&out[v].x, sizeof *out, place.x, place.y, place.z,
                          (zoe_floats)(back | outside));
        zoe_store_records(&out[v].u, sizeof *out, u, w, (zoe_floats)front, (zoe_floats)shade);
    }
}

static void offset_indices(uint16_t *to, const uint16_t *from, size_t count, uint16_t offset)
{
    const size_t step = 2 * ZOE_LANES;
    if (count < step) {
        for (size_t i = 0; i < count; i++)
            to[i] = (uint16_t)(from[i] + offset);
        return;
    }
    for (size_t i = 0; i < count - step; i += step)
        zoe_store_words(to + i, (zoe_words)((zoe_halves)zoe_load_words(from + i) + offset));
    /* The last vector overlaps the one before it. */
    zoe_store_words(to + count - step,
                    (zoe_words)((zoe_halves)zoe_load_words(from + count - step) + offset));
}

/* Each batch writes over the padding of the one before. */
ZOE_INLINE void project_batches(const zoe_vertex_job *job, variant kind, zoe_vertex *vertices,
                                uint16_t *indices)
{
    const zoe_frame *frame = job->frame;
    const constants c = {frame->light,
                         frame->near,
                         frame->far,
                         zoe_splat(zoe_subpixel_origin(frame->width)),
                         zoe_splat(zoe_subpixel_origin(frame->height)),
                         channels(zoe_splat_word(job->color))};
    transforms t;
    for (uint32_t i = 0, count = 0; i < job->batch_count; i++) {
        if (i % ZOE_LANES == 0)
            find_transforms(&t, job, i);
        const zoe_triangles *in = i ? &job->batches[i].triangles : job->triangles;
        project(job, &c, *in, &t, i % ZOE_LANES, kind, vertices + count);
        if (job->batch_count == 1)
            return;
        offset_indices(indices, in->indices.narrow, 3 * (size_t)in->triangle_count,
                       (uint16_t)count);
        count += in->vertex_count;
        indices += 3 * (size_t)in->triangle_count;
    }
}

void ZOE_WIDE(zoe_project_vertices)(const zoe_vertex_job *job, zoe_vertex *vertices,
                                    uint16_t *indices)
{
    const zoe_frame *frame = job->frame;
    const bool plain = ZOE_LANES > 1 && !job->triangles->colors && !frame->orthographic &&
                       !job->sphere_mapped && !zoe_style_has_fog(&frame->style) &&
                       !zoe_style_lights_pixels(&frame->style);
    if (plain && job->lit && !frame->lamp_count)
        project_batches(job, ONE_LAMP, vertices, indices);
    else if (plain && !job->lit && !job->triangles->image)
        project_batches(job, SHAPE_ONLY, vertices, indices);
    else
        project_batches(job, GENERAL, vertices, indices);
}
