/* A flag in the wind. Ripples move every vertex differently, which per-vertex animation can store
 * and a skeleton cannot.
 * Each row of the cloth is a chain of fixed-length segments that starts at the pole. The waves
 * change only the segments' directions, so the rows never stretch. */
#include "assets/props.h"

#include "assets/paint.h"

enum { COLUMNS = 21, ROWS = 13, POLE_SIDES = 6, POLE_RINGS = 9 };
enum { TEXTURE_WIDTH = 128, TEXTURE_HEIGHT = 64 };
enum { CLOTH_VERTICES = COLUMNS * ROWS, POLE_COLUMNS = POLE_SIDES + 1 };

#define CLOTH_WIDTH 1.2f
#define CLOTH_HEIGHT 0.75f
#define CLOTH_TOP 1.86f
#define POLE_RADIUS 0.022f

#define CREAM ZOE_RGB(255, 250, 238)
#define GOLD ZOE_RGB(255, 200, 64)
#define TEAL ZOE_RGB(22, 140, 160)
#define RED ZOE_RGB(226, 48, 58)

/* A zoetrope's slotted drum, seen from above. Straight bands make the ripples easy to see. */
static const zoe_stroke emblem[] = {
    {ZOE_BRUSH_BOX, CREAM, {-100, 90}, {1300, 660}},
    {ZOE_BRUSH_BOX, TEAL, {-100, 135}, {1300, 615}},
    {ZOE_BRUSH_OVAL, GOLD, {520, 375}, {205, 205}},
    {ZOE_BRUSH_LINE, TEAL, {305, 375}, {735, 375}, 13},
    {ZOE_BRUSH_LINE, TEAL, {520, 160}, {520, 590}, 13},
    {ZOE_BRUSH_LINE, TEAL, {368, 223}, {672, 527}, 13},
    {ZOE_BRUSH_LINE, TEAL, {368, 527}, {672, 223}, 13},
    {ZOE_BRUSH_OVAL, GOLD, {520, 375}, {130, 130}},
    {ZOE_BRUSH_OVAL, RED, {520, 375}, {92, 92}},
    {ZOE_BRUSH_OVAL, CREAM, {520, 375}, {34, 34}},
    {ZOE_BRUSH_BOX, CREAM, {-100, -100}, {45, 850}},
};

static const zoe_stroke fittings[] = {
    {ZOE_BRUSH_BOX, GOLD, {-100, 1875}, {100, 2100}},
    {ZOE_BRUSH_BOX, ZOE_RGB(96, 104, 128), {-100, -100}, {100, 85}},
};

enum { CLOTH, POLE };

/* clang-format off */
static const zoe_chart charts[] = {
    {  0, 0, 120, 64, ZOE_FROM_FRONT, {  0, 0}, {1200,  750}, RED, ZOE_STROKES(emblem)},
    {120, 0,   8, 64, ZOE_FROM_FRONT, {-50, 0}, {  50, 2000}, ZOE_RGB(206, 212, 226), ZOE_STROKES(fittings)},
};
/* clang-format on */

/* (radius, height), from the foot to the ball on top. */
static const zoe_vec2 pole_profile[POLE_RINGS] = {
    {0.16f, 0},           {0.14f, 0.05f},      {POLE_RADIUS, 0.085f},
    {POLE_RADIUS, 0.16f}, {POLE_RADIUS, 1.8f}, {POLE_RADIUS, 1.89f},
    {0.052f, 1.92f},      {0.052f, 1.965f},    {0, ZOE_FLAG_HEIGHT},
};

/* A wave with `beats` periods in one loop. `delay` is measured in its own periods. */
static float ripple(float phase, float beats, float delay)
{
    return zoe_sin(2 * ZOE_PI * (beats * phase - delay));
}

static void lay_cloth(zoe_vec3 *positions, float phase)
{
    for (uint32_t row = 0; row < ROWS; row++) {
        const float up = (float)row / (ROWS - 1);
        zoe_vec3 at = {POLE_RADIUS, CLOTH_TOP - CLOTH_HEIGHT * (1 - up), 0};
        for (uint32_t column = 0; column < COLUMNS; column++) {
            const float out = (float)column / (COLUMNS - 1);
            const float yaw = (0.4f + 0.5f * out) * ripple(phase, 2, 1.7f * out - 0.55f * up) +
                              0.4f * out * ripple(phase, 3, 2.9f * out + 0.7f * up) +
                              0.14f * ripple(phase, 1, 0.5f * out);
            const float droop = 0.12f + 0.08f * ripple(phase, 1, 0.9f * out + 0.2f) +
                                0.22f * out * ripple(phase, 2, 1.7f * out + 0.2f);
            const zoe_vec3 link =
                zoe_vec3_normalize((zoe_vec3){zoe_cos(yaw), -droop, zoe_sin(yaw)});
            *positions++ = at;
            at = zoe_vec3_add_scaled(at, link, CLOTH_WIDTH / (COLUMNS - 1));
        }
    }
}

static void lay_pole(zoe_vec3 *positions)
{
    for (const zoe_vec2 *ring = pole_profile; ring < pole_profile + POLE_RINGS; ring++)
        for (uint32_t side = 0; side < POLE_COLUMNS; side++) {
            const float angle = 2 * ZOE_PI * (float)(side % POLE_SIDES) / POLE_SIDES;
            *positions++ = (zoe_vec3){ring->x * zoe_sin(angle), ring->y, ring->x * zoe_cos(angle)};
        }
}

/* Appends the triangles of a grid of vertices. The bottom row comes first. */
static void weave(zoe_draft_mesh *mesh, uint32_t first, uint32_t columns, uint32_t rows)
{
    for (uint32_t row = 0; row + 1 < rows; row++)
        for (uint32_t column = 0; column + 1 < columns; column++) {
            const uint32_t low = first + row * columns + column, high = low + columns;
            const uint32_t corners[] = {low, low + 1, high, low + 1, high + 1, high};
            for (uint32_t i = 0; i < 6; i++)
                mesh->indices[3 * mesh->triangle_count + i] = corners[i];
            mesh->triangle_count += 2;
        }
}

static zoe_vec2 vertex_uv(uint32_t vertex, zoe_vec3 position)
{
    const uint32_t column = vertex % COLUMNS, row = vertex / COLUMNS;
    const zoe_vec3 flat = {charts[CLOTH].high.x * (float)column / (COLUMNS - 1),
                           charts[CLOTH].high.y * (float)row / (ROWS - 1), 0};
    const zoe_vec2 texel =
        vertex < CLOTH_VERTICES
            ? zoe_chart_place(&charts[CLOTH], flat)
            : zoe_chart_place(&charts[POLE], (zoe_vec3){0, 1000 * position.y, 0});
    return (zoe_vec2){texel.x / TEXTURE_WIDTH, texel.y / TEXTURE_HEIGHT};
}

static bool draft_flag(zoe_draft *draft, uint32_t frame_count, uint32_t bits)
{
    zoe_arena *arena = &draft->arena;
    const uint32_t count = CLOTH_VERTICES + POLE_COLUMNS * POLE_RINGS;
    zoe_draft_mesh *mesh = ZOE_NEW(arena, zoe_draft_mesh, 1);
    zoe_vec3 *positions = ZOE_TAKE(arena, zoe_vec3, frame_count * count);
    uint32_t *indices = ZOE_TAKE(arena, uint32_t, 6 * count);
    zoe_vec2 *uvs = ZOE_TAKE(arena, zoe_vec2, count);
    zoe_frame_key *frame_keys = ZOE_TAKE(arena, zoe_frame_key, frame_count + 1);
    draft->parts = ZOE_NEW(arena, zoe_part, 1);
    draft->clips = ZOE_NEW(arena, zoe_draft_clip, 1);
    if (arena->failed || !zoe_paint_material(draft, "flag", TEXTURE_WIDTH, TEXTURE_HEIGHT, charts,
                                             ZOE_COUNT(charts)))
        return false;

    for (uint32_t frame = 0; frame < frame_count; frame++) {
        const float phase = (float)frame / (float)frame_count;
        lay_cloth(positions + frame * count, phase);
        lay_pole(positions + frame * count + CLOTH_VERTICES);
        frame_keys[frame] = (zoe_frame_key){phase * ZOE_FLAG_SECONDS, frame};
    }
    frame_keys[frame_count] = (zoe_frame_key){ZOE_FLAG_SECONDS, 0};
    for (uint32_t i = 0; i < count; i++)
        uvs[i] = vertex_uv(i, positions[i]);
    *mesh = (zoe_draft_mesh){.name = "flag",
                             .vertex_count = count,
                             .indices = indices,
                             .positions = {frame_count, bits, positions},
                             .normals.bits = bits,
                             .uvs = uvs};
    weave(mesh, 0, COLUMNS, ROWS);
    weave(mesh, CLOTH_VERTICES, POLE_COLUMNS, POLE_RINGS);

    draft->frame_count = frame_count;
    draft->mesh_count = draft->part_count = draft->clip_count = 1;
    draft->meshes = mesh;
    draft->materials[0].double_sided = true;
    draft->parts[0] = (zoe_part){.node = ZOE_NONE, .skin = ZOE_NONE};
    draft->clips[0] = (zoe_draft_clip){"wave", ZOE_FLAG_SECONDS, .frame_key_count = frame_count + 1,
                                       .frame_keys = frame_keys};
    return true;
}

zoe_model *zoe_flag_create(const zoe_allocator *allocator, uint32_t frame_count, uint32_t bits,
                           zoe_error *error)
{
    if (frame_count < 1 || frame_count > ZOE_FLAG_MAX_FRAMES ||
        (bits != 8 && bits != 16 && bits != 32)) {
        zoe_error_set(error, ZOE_BAD_USAGE, "a flag has 1 to %u frames of 8, 16 or 32 bits",
                      ZOE_FLAG_MAX_FRAMES);
        return NULL;
    }
    zoe_draft draft = zoe_draft_create(allocator);
    const bool made = draft_flag(&draft, frame_count, bits) || zoe_fail_memory(error);
    zoe_model *model =
        made && zoe_draft_classify(&draft, error) ? zoe_model_build(&draft, error) : NULL;
    zoe_draft_destroy(&draft);
    return model;
}
