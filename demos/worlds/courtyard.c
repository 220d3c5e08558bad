/* A small ray tracer, with shadows and ambient occlusion. It stands in for the workstations that
 * rendered a game's backdrops. It is far too slow to run for every frame, and need not be fast. */
#include "demos/worlds/courtyard.h"

#define PLAIN ZOE_PATTERN_COUNT
#define TIMBER 0x5c3c28
#define FLAME 0xffd880

const zoe_lamp zoe_courtyard_lamps[ZOE_COURTYARD_LAMPS] = {
    {{-0.62f, 0.55f, 0.56f}, 0, 0xb87848ff, 0.85f},
    {{3.6f, 2.3f, 3.3f}, 7, 0xffb058ff, 1.2f},
    {{-3.9f, 2.3f, -3.3f}, 7, 0xffb058ff, 1.2f},
    {{3.9f, 2.3f, -3.6f}, 6, 0xffb058ff, 1},
};

/* ---- The scene ---- */

/* `foot` is the middle of the solid's underside. */
static zoe_solid *add(zoe_courtyard *yard, zoe_solid_shape shape, zoe_vec3 foot, zoe_vec3 size,
                      zoe_pattern pattern, uint32_t color)
{
    const zoe_vec3 corner = {foot.x - size.x / 2, foot.y, foot.z - size.z / 2};
    zoe_solid *solid = &yard->solids[yard->solid_count++];
    *solid = (zoe_solid){shape, {corner, zoe_vec3_add(corner, size)}, pattern, color};
    return solid;
}

static zoe_vec3 above(zoe_vec3 point, float height)
{
    return (zoe_vec3){point.x, point.y + height, point.z};
}

/* `front` is the middle of the foot of the wall that faces the yard. `out` is that wall's normal.
 */
static void add_house(zoe_courtyard *yard, zoe_vec3 front, zoe_vec3 out, float width, float height,
                      uint32_t plaster)
{
    const zoe_vec3 along = {fabsf(out.z), 0, fabsf(out.x)}, deep = {along.z, 0, along.x};
    const struct {
        zoe_solid_shape shape;
        float side, up, forward, width, height, depth;
        zoe_pattern pattern;
        uint32_t color;
    } parts[] = {
        {ZOE_BLOCK, 0, 0, -1.5f, width, 2.3f, 3, ZOE_SANDSTONE, 0xffffff},
        {ZOE_BLOCK, 0, 2.3f, -1.4f, width, height - 2.3f, 3.3f, PLAIN, plaster},
        {ZOE_BLOCK, 0, 2.2f, -1.4f, width + 0.1f, 0.2f, 3.45f, PLAIN, TIMBER},
        {ZOE_BLOCK, 0, 2.3f, 0.25f, 0.16f, height - 2.3f, 0.1f, PLAIN, TIMBER},
        {ZOE_ROOF, 0, height, -1.4f, width + 0.5f, 1.7f, 4, ZOE_ROOF_TILES, 0xffffff},
        {ZOE_BLOCK, -0.9f, 0, 0, 1.1f, 1.9f, 0.16f, ZOE_PLANKS, 0xffffff},
        {ZOE_BLOCK, 1, 0.9f, 0, 1.1f, 0.9f, 0.1f, PLAIN, FLAME},
        {ZOE_BLOCK, 1, 0.68f, 0.1f, 1.3f, 0.24f, 0.3f, PLAIN, 0x489048},
        {ZOE_BLOCK, -1.1f, 2.7f, 0.25f, 0.8f, 0.8f, 0.1f, PLAIN, FLAME},
        {ZOE_BLOCK, 1.1f, 2.7f, 0.25f, 0.8f, 0.8f, 0.1f, PLAIN, FLAME},
    };
    for (size_t i = 0; i < ZOE_COUNT(parts); i++) {
        const zoe_vec3 foot = zoe_vec3_add_scaled(zoe_vec3_add_scaled(front, along, parts[i].side),
                                                  out, parts[i].forward);
        const zoe_vec3 plan =
            zoe_vec3_add_scaled(zoe_vec3_scale(along, parts[i].width), deep, parts[i].depth);
        add(yard, parts[i].shape, above(foot, parts[i].up), above(plan, parts[i].height),
            parts[i].pattern, parts[i].color)
            ->glows = parts[i].color == FLAME;
    }
}

static void add_tree(zoe_courtyard *yard, float x, float z, uint32_t leaves)
{
    add(yard, ZOE_CYLINDER, (zoe_vec3){x, 0, z}, (zoe_vec3){1.3f, 0.3f, 1.3f}, ZOE_MOSSY_STONE,
        0xffffff);
    add(yard, ZOE_CYLINDER, (zoe_vec3){x, 0, z}, (zoe_vec3){0.34f, 2.6f, 0.34f}, PLAIN, TIMBER);
    for (int i = 0; i < 4; i++) {
        const zoe_vec3 foot = zoe_vec3_add_scaled((zoe_vec3){x, i ? 2 : 2.6f, z},
                                                  zoe_direction_of(2.1f * (float)i), i ? 0.6f : 0);
        add(yard, ZOE_BALL, foot, (zoe_vec3){1.6f, 1.4f, 1.6f}, PLAIN, leaves);
    }
}

void zoe_courtyard_build(zoe_courtyard *yard)
{
    yard->solid_count = 0;
    add(yard, ZOE_BLOCK, (zoe_vec3){0, -1, 0}, (zoe_vec3){40, 1, 40}, ZOE_COBBLES, 0xffffff);
    add_house(yard, (zoe_vec3){-4.4f, 0, -5}, (zoe_vec3){0, 0, 1}, 4.4f, 3.9f, 0xf0e0c0);
    add_house(yard, (zoe_vec3){0, 0, -5.5f}, (zoe_vec3){0, 0, 1}, 4.4f, 4.6f, 0xc0d8e0);
    add_house(yard, (zoe_vec3){4.4f, 0, -5}, (zoe_vec3){0, 0, 1}, 4.4f, 3.9f, 0xf0c8b0);
    add_house(yard, (zoe_vec3){5.6f, 0, -1.9f}, (zoe_vec3){-1, 0, 0}, 4.4f, 4.4f, 0xf0e0c0);
    add_house(yard, (zoe_vec3){5.9f, 0, 2.5f}, (zoe_vec3){-1, 0, 0}, 4.4f, 3.8f, 0xd0e0b0);

    /* The well. */
    add(yard, ZOE_CYLINDER, (zoe_vec3){0}, (zoe_vec3){2.5f, 0.1f, 2.5f}, ZOE_FLAGSTONES, 0xffffff);
    add(yard, ZOE_CYLINDER, (zoe_vec3){0}, (zoe_vec3){1.7f, 0.8f, 1.7f}, ZOE_MOSSY_STONE, 0xffffff);
    add(yard, ZOE_CYLINDER, (zoe_vec3){0}, (zoe_vec3){1.3f, 0.81f, 1.3f}, PLAIN, 0x3878b8);
    add(yard, ZOE_ROOF, (zoe_vec3){0, 2, 0}, (zoe_vec3){2.1f, 0.6f, 1.5f}, ZOE_ROOF_TILES,
        0xffffff);
    for (int side = -1; side < 2; side += 2)
        add(yard, ZOE_BLOCK, (zoe_vec3){0.75f * (float)side, 0, 0}, (zoe_vec3){0.14f, 2, 0.14f},
            PLAIN, TIMBER);

    /* A colonnade on the side toward the sun, and a wall behind it. */
    for (int i = 0; i < 4; i++) {
        const zoe_vec3 foot = {-3.7f, 0, -1.9f + 1.6f * (float)i};
        add(yard, ZOE_CYLINDER, foot, (zoe_vec3){0.36f, 2.5f, 0.36f}, PLAIN, 0xe8dcc8);
        add(yard, ZOE_BLOCK, foot, (zoe_vec3){0.52f, 0.25f, 0.52f}, PLAIN, 0xc8bca8);
    }
    add(yard, ZOE_BLOCK, (zoe_vec3){-3.7f, 2.5f, 0.5f}, (zoe_vec3){0.55f, 0.35f, 5.6f},
        ZOE_SANDSTONE, 0xffffff);
    add(yard, ZOE_BLOCK, (zoe_vec3){-8.5f, 0, 0}, (zoe_vec3){0.5f, 1.2f, 16}, ZOE_MOSSY_STONE,
        0xffffff);
    add(yard, ZOE_BLOCK, (zoe_vec3){0, 0, 8}, (zoe_vec3){17.5f, 1.2f, 0.5f}, ZOE_MOSSY_STONE,
        0xffffff);

    add_tree(yard, -6.6f, -3, 0xf898b0);
    add_tree(yard, 4.4f, 5.4f, 0xf898b0);
    static const zoe_vec3 crates[] = {{4.9f, 0, 0.6f}, {4.9f, 0.8f, 0.7f}, {4.8f, 0, 1.5f}};
    static const zoe_vec3 barrels[] = {
        {1.9f, 0, -4.5f}, {-2, 0, -4.5f}, {0.6f, 0, 3.8f}, {-0.2f, 0, 4}};
    for (size_t i = 0; i < ZOE_COUNT(crates); i++)
        add(yard, ZOE_BLOCK, crates[i], (zoe_vec3){0.8f, 0.8f, 0.8f}, ZOE_PLANKS, 0xffffff);
    for (size_t i = 0; i < ZOE_COUNT(barrels); i++)
        add(yard, ZOE_CYLINDER, barrels[i], (zoe_vec3){0.7f, 0.9f, 0.7f}, ZOE_PLANKS, 0xffe0c0);
    for (uint32_t i = 1; i < ZOE_COURTYARD_LAMPS; i++) {
        const float *at = zoe_courtyard_lamps[i].position;
        add(yard, ZOE_CYLINDER, (zoe_vec3){at[0], 0, at[2]}, (zoe_vec3){0.1f, at[1] - 0.2f, 0.1f},
            PLAIN, 0x384048);
        add(yard, ZOE_BALL, (zoe_vec3){at[0], at[1] - 0.2f, at[2]}, (zoe_vec3){0.4f, 0.4f, 0.4f},
            PLAIN, 0xfff0c0)
            ->glows = true;
    }
}

/* ---- Rays ---- */

/* The part of a ray that is inside a solid. Each of the solid's surfaces narrows it. */
typedef struct interval {
    float enter, leave;
    zoe_vec3 normal; /* where it enters */
} interval;

/* Keeps the points where dot(normal, point) <= limit. */
static inline void clip_to_plane(interval *in, zoe_vec3 start, zoe_vec3 ray, zoe_vec3 normal,
                                 float limit)
{
    const float room = limit - zoe_vec3_dot(normal, start), speed = zoe_vec3_dot(normal, ray);
    if (speed > 0)
        in->leave = zoe_min(in->leave, room / speed);
    else if (speed == 0)
        in->leave = room < 0 ? -INFINITY : in->leave;
    else if (room / speed > in->enter)
        *in = (interval){room / speed, in->leave, normal};
}

/* Keeps the points within 1 of the origin. */
static void clip_to_ball(interval *in, zoe_vec3 start, zoe_vec3 ray)
{
    const float a = zoe_vec3_dot(ray, ray) + 1e-12f, b = zoe_vec3_dot(start, ray);
    const float discriminant = b * b - a * (zoe_vec3_dot(start, start) - 1);
    const float root = sqrtf(zoe_max(discriminant, 0)), enter = (-b - root) / a;
    in->leave = discriminant < 0 ? -INFINITY : zoe_min(in->leave, (root - b) / a);
    if (enter > in->enter)
        *in = (interval){enter, in->leave, zoe_vec3_add_scaled(start, ray, enter)};
}

/* Works in a space where the solid's box runs from -1 to 1. */
static interval intersect(const zoe_solid *solid, zoe_vec3 start, zoe_vec3 ray)
{
    const zoe_vec3 size = zoe_box_size(solid->box), scale = {2 / size.x, 2 / size.y, 2 / size.z};
    start = zoe_rgb_mul(zoe_vec3_sub(start, zoe_box_centre(solid->box)), scale);
    ray = zoe_rgb_mul(ray, scale);
    interval in = {-INFINITY, INFINITY};
    for (int i = 0; i < 2; i++) {
        const float side = i ? 1.0f : -1.0f;
        clip_to_plane(&in, start, ray, (zoe_vec3){side, 0, 0}, 1);
        clip_to_plane(&in, start, ray, (zoe_vec3){0, side, 0}, 1);
        clip_to_plane(&in, start, ray, (zoe_vec3){0, 0, side}, 1);
        if (solid->shape == ZOE_ROOF)
            clip_to_plane(&in, start, ray,
                          size.x > size.z ? (zoe_vec3){0, 1, 2 * side} : (zoe_vec3){2 * side, 1, 0},
                          1);
    }
    if (solid->shape == ZOE_BALL)
        clip_to_ball(&in, start, ray);
    if (solid->shape == ZOE_CYLINDER)
        clip_to_ball(&in, (zoe_vec3){start.x, 0, start.z}, (zoe_vec3){ray.x, 0, ray.z});
    in.normal = zoe_vec3_normalize(zoe_rgb_mul(in.normal, scale));
    return in;
}

/* The slab test: whether the ray meets the box within `limit`. `inverse` is 1 / ray on each axis.
 */
static inline bool meets_box(const zoe_box *box, zoe_vec3 start, zoe_vec3 inverse, float limit)
{
    const zoe_vec3 a = zoe_rgb_mul(zoe_vec3_sub(box->min, start), inverse);
    const zoe_vec3 b = zoe_rgb_mul(zoe_vec3_sub(box->max, start), inverse);
    const float enter = zoe_max(zoe_max(zoe_min(a.x, b.x), zoe_min(a.y, b.y)), zoe_min(a.z, b.z));
    const float leave = zoe_min(zoe_min(zoe_max(a.x, b.x), zoe_max(a.y, b.y)), zoe_max(a.z, b.z));
    return zoe_max(enter, 0) <= zoe_min(leave, limit);
}

static zoe_vec3 inverse_of(zoe_vec3 ray)
{
    return (zoe_vec3){1 / (ray.x + 1e-20f), 1 / (ray.y + 1e-20f), 1 / (ray.z + 1e-20f)};
}

/* The screen is traced in tiles. Before each step, a tile lists the solids that can matter. */
enum { TILE = 8 };

typedef struct shortlist {
    uint32_t count;
    const zoe_solid *solids[ZOE_COUNT(((zoe_courtyard *)0)->solids)];
} shortlist;

/* Lists the solids whose boxes come within `margin` of the line from start to start + ray. */
static void list_solids(const zoe_courtyard *yard, zoe_vec3 start, zoe_vec3 ray, float margin,
                        shortlist *list)
{
    const zoe_vec3 grow = {margin, margin, margin}, inverse = inverse_of(ray);
    list->count = 0;
    for (uint32_t i = 0; i < yard->solid_count; i++) {
        const zoe_box box = yard->solids[i].box;
        const zoe_box grown = {zoe_vec3_sub(box.min, grow), zoe_vec3_add(box.max, grow)};
        if (meets_box(&grown, start, inverse, 1))
            list->solids[list->count++] = &yard->solids[i];
    }
}

typedef struct hit {
    const zoe_solid *solid; /* or NULL */
    float reach;            /* in lengths of the ray */
    zoe_vec3 point, normal;
} hit;

static hit trace(const shortlist *list, zoe_vec3 start, zoe_vec3 ray, float limit)
{
    hit nearest = {NULL, limit};
    const zoe_vec3 inverse = inverse_of(ray);
    for (uint32_t i = 0; i < list->count; i++) {
        if (!meets_box(&list->solids[i]->box, start, inverse, nearest.reach))
            continue;
        const interval in = intersect(list->solids[i], start, ray);
        if (in.enter > 0 && in.enter < in.leave && in.enter < nearest.reach)
            nearest = (hit){list->solids[i], in.enter, zoe_vec3_add_scaled(start, ray, in.enter),
                            in.normal};
    }
    return nearest;
}

/* ---- Shading ---- */

static zoe_vec3 surface_color(const hit *at)
{
    const zoe_solid *solid = at->solid;
    const zoe_vec3 p = at->point, n = at->normal, color = zoe_rgb(solid->color);
    const zoe_vec3 centre = zoe_box_centre(solid->box);
    const float across = solid->shape == ZOE_CYLINDER
                             ? zoe_yaw_of(zoe_vec3_sub(p, centre)) * 3 / (2 * ZOE_PI)
                         : fabsf(n.x) > fabsf(n.z) ? p.z
                                                   : p.x;
    const zoe_vec2 uv = n.y > 0.99f ? (zoe_vec2){0.7f * p.x, 0.7f * p.z} : (zoe_vec2){across, -p.y};
    if (solid->glows) {
        const zoe_vec3 off = zoe_vec3_sub(p, centre);
        const bool bar = zoe_min(fabsf(off.y), fabsf(fabsf(n.x) > 0.5f ? off.z : off.x)) < 0.035f;
        return solid->shape == ZOE_BLOCK && bar ? zoe_rgb(TIMBER) : color;
    }
    if (solid->pattern != PLAIN)
        return zoe_rgb_mul(color, zoe_pattern_at(solid->pattern, uv.x, uv.y));
    const float mottling = solid->shape == ZOE_BALL ? 0.9f : 0.15f;
    return zoe_vec3_scale(
        color, 1 + mottling * (zoe_noise(p.x + 0.7f * p.z, p.y + 0.3f * p.z, 8, 2) - 0.5f));
}

/* Ambient occlusion: the share of some short rays that escape. */
static float openness(const shortlist *near, const hit *at, float reach, uint32_t *rays)
{
    enum { SAMPLES = 4 };
    static const zoe_vec2 spread[SAMPLES] = {
        {0.76f, 0.24f}, {-0.24f, 0.76f}, {-0.76f, -0.24f}, {0.24f, -0.76f}};
    const zoe_vec3 u = zoe_vec3_perpendicular(at->normal), v = zoe_vec3_cross(at->normal, u);
    const zoe_vec3 start = zoe_vec3_add_scaled(at->point, at->normal, 0.002f);
    float open = 0;
    for (int i = 0; i < SAMPLES; i++) {
        const zoe_vec3 ray = zoe_vec3_add_scaled(
            zoe_vec3_add_scaled(zoe_vec3_scale(at->normal, 0.6f), u, spread[i].x), v, spread[i].y);
        open += trace(near, start, ray, reach).reach / reach;
    }
    *rays += SAMPLES;
    return open / SAMPLES;
}

/* From a point to just short of the lamp's own globe, or far toward the sun. */
static zoe_vec3 ray_to_lamp(const zoe_lamp *lamp, zoe_vec3 from)
{
    const zoe_vec3 position = {lamp->position[0], lamp->position[1], lamp->position[2]};
    if (lamp->range == 0)
        return zoe_vec3_scale(position, 12);
    const zoe_vec3 ray = zoe_vec3_sub(position, from);
    return zoe_vec3_add_scaled(ray, zoe_vec3_normalize(ray), -0.3f);
}

static zoe_vec3 lamp_light(const zoe_lamp *lamp, const shortlist *between, const hit *at,
                           uint32_t *rays)
{
    const zoe_vec3 ray = ray_to_lamp(lamp, at->point);
    const float facing = zoe_vec3_dot(at->normal, zoe_vec3_normalize(ray));
    const float falloff = lamp->range > 0 ? 1 - zoe_vec3_length(ray) / lamp->range : 1;
    if (facing <= 0 || falloff <= 0)
        return (zoe_vec3){0};
    ++*rays;
    if (trace(between, zoe_vec3_add_scaled(at->point, at->normal, 0.002f), ray, 1).solid)
        return (zoe_vec3){0};
    return zoe_vec3_scale(zoe_rgb(lamp->color >> 8),
                          1.5f * lamp->strength * facing * falloff * falloff);
}

static zoe_vec3 sky_color(zoe_vec3 ray)
{
    const float rise = zoe_vec3_normalize(ray).y;
    if (rise < 0.14f * zoe_noise(zoe_yaw_of(ray) / (2 * ZOE_PI), 0, 16, 3) - 0.02f)
        return zoe_rgb(0x504878);
    return zoe_vec3_lerp(zoe_rgb(0xf8a878), zoe_rgb(0x484890), zoe_smoothstep(-0.1f, 0.35f, rise));
}

static uint32_t render_tile(const zoe_courtyard *yard, const zoe_screen *screen,
                            const zoe_pinhole *camera, int32_t left, int32_t top)
{
    const float far = 30, occlusion_reach = 0.7f;
    hit hits[TILE * TILE];
    zoe_vec3 rays[TILE * TILE];
    shortlist seen, near, between[ZOE_COURTYARD_LAMPS];
    const zoe_vec3 middle =
        zoe_pinhole_ray(camera, (float)left + TILE / 2.0f, (float)top + TILE / 2.0f);
    list_solids(yard, camera->eye, zoe_vec3_scale(middle, far), far * TILE / camera->focal_length,
                &seen);
    zoe_box touched = ZOE_BOX_EMPTY;
    for (int32_t i = 0; i < TILE * TILE; i++) {
        const int32_t x = left + i % TILE, y = top + i / TILE;
        rays[i] = zoe_pinhole_ray(camera, (float)x + 0.5f, (float)y + 0.5f);
        hits[i] = trace(&seen, camera->eye, rays[i], far);
        if (hits[i].solid)
            touched = zoe_box_include(touched, hits[i].point);
    }
    const zoe_vec3 centre = zoe_box_is_empty(touched) ? camera->eye : zoe_box_centre(touched);
    const float radius = zoe_box_diagonal(touched) / 2 + 0.05f;
    list_solids(yard, centre, (zoe_vec3){0}, radius + occlusion_reach, &near);
    for (uint32_t lamp = 0; lamp < ZOE_COURTYARD_LAMPS; lamp++)
        list_solids(yard, centre, ray_to_lamp(&zoe_courtyard_lamps[lamp], centre), radius + 0.1f,
                    &between[lamp]);

    uint32_t traced = TILE * TILE;
    for (int32_t i = 0; i < TILE * TILE; i++) {
        const int32_t x = left + i % TILE, y = top + i / TILE;
        const hit *at = &hits[i];
        if (x >= screen->width || y >= screen->height)
            continue;
        zoe_vec3 color = at->solid ? surface_color(at) : sky_color(rays[i]);
        if (at->solid && !at->solid->glows) {
            zoe_vec3 light = zoe_vec3_scale(zoe_rgb(ZOE_COURTYARD_AMBIENT),
                                            1.6f * openness(&near, at, occlusion_reach, &traced));
            for (uint32_t lamp = 0; lamp < ZOE_COURTYARD_LAMPS; lamp++)
                light = zoe_vec3_add(
                    light, lamp_light(&zoe_courtyard_lamps[lamp], &between[lamp], at, &traced));
            color = zoe_vec3_lerp(zoe_rgb_mul(color, light), zoe_rgb(0x504878),
                                  zoe_smoothstep(12, 26, at->reach));
        }
        screen->colors[y * screen->width + x] = zoe_rgb_pack(color);
        screen->depths[y * screen->width + x] = at->solid ? at->reach : INFINITY;
    }
    return traced;
}

uint32_t zoe_courtyard_render(const zoe_courtyard *yard, const zoe_screen *screen,
                              const zoe_pinhole *camera)
{
    uint32_t traced = 0;
    for (int32_t top = 0; top < screen->height; top += TILE)
        for (int32_t left = 0; left < screen->width; left += TILE)
            traced += render_tile(yard, screen, camera, left, top);
    return traced;
}
