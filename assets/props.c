/* The sword and the hat. Each is lofted through cross-sections along the Y axis. */
#include "assets/props.h"

#include "assets/sculpt.h"

#define GOLD ZOE_RGB(255, 200, 64)
#define GOLD_SHADE ZOE_RGB(196, 128, 32)

enum { TEXTURE_WIDTH = 32, TEXTURE_HEIGHT = 64 };

typedef struct turning {
    const char *name;
    zoe_chart chart;
    bool faceted;
    float bottom, top;
    const zoe_section *sections;
    size_t section_count;
} turning;

static bool turn(zoe_draft *draft, const turning *prop)
{
    zoe_sculpture *sculpture = ZOE_NEW(&draft->arena, zoe_sculpture, 1);
    if (!sculpture)
        return false;
    sculpture->chart = &prop->chart;
    zoe_loop ring = zoe_sculpt_half_ring(sculpture, prop->sections[0]);
    zoe_loop underside = ring;
    for (uint32_t i = 0; i < ring.count; i++)
        underside.points[i] = ring.points[ring.count - 1 - i];
    zoe_sculpt_tip(sculpture, underside, (zoe_vec3){0, prop->bottom, 0});
    for (size_t i = 1; i < prop->section_count; i++) {
        const zoe_loop next = zoe_sculpt_half_ring(sculpture, prop->sections[i]);
        zoe_sculpt_strip(sculpture, ring, next, 0, ring.count - 1);
        ring = next;
    }
    zoe_sculpt_tip(sculpture, ring, (zoe_vec3){0, prop->top, 0});

    return zoe_paint_material(draft, prop->name, TEXTURE_WIDTH, TEXTURE_HEIGHT, &prop->chart, 1) &&
           zoe_sculpt_finish(sculpture, draft, prop->name) &&
           (!prop->faceted || zoe_draft_mesh_flat_normals(draft->meshes, &draft->arena));
}

static zoe_model *create(const turning *prop, const zoe_allocator *allocator, zoe_error *error)
{
    zoe_draft draft = zoe_draft_create(allocator);
    const bool made = turn(&draft, prop) || zoe_fail_memory(error);
    zoe_model *model =
        made && zoe_draft_classify(&draft, error) ? zoe_model_build(&draft, error) : NULL;
    zoe_draft_destroy(&draft);
    return model;
}

zoe_model *zoe_sword_create(const zoe_allocator *allocator, zoe_error *error)
{
    static const zoe_section sections[] = {
        {4, {0, -108, 0}, 34, 38},                            /* pommel */
        {4, {0, -80, 0}, 20, 22},                             /* grip */
        {4, {0, 84, 0}, 20, 22},   {4, {0, 122, 0}, 36, 125}, /* guard */
        {4, {0, 142, 0}, 16, 42},                             /* blade */
        {4, {0, 455, 0}, 16, 58},
    };
    static const zoe_stroke strokes[] = {
        {ZOE_BRUSH_TAPER, ZOE_RGB(132, 164, 208), {0, 150}, {0, 530}, 24},
        {ZOE_BRUSH_BOX, GOLD, {-200, -200}, {200, 143}},
        {ZOE_BRUSH_BOX, ZOE_RGB(112, 62, 48), {-200, -80}, {200, 84}},
        {ZOE_BRUSH_OVAL, ZOE_RGB(226, 48, 58), {0, 116}, {20, 17}},
    };
    static const turning sword = {
        .name = "sword",
        .chart = {0,
                  0,
                  TEXTURE_WIDTH,
                  TEXTURE_HEIGHT,
                  ZOE_FROM_SIDE,
                  {-125, -140},
                  {125, 560},
                  ZOE_RGB(232, 242, 255),
                  ZOE_STROKES(strokes)},
        .faceted = true,
        .bottom = -140,
        .top = 560,
        .sections = sections,
        .section_count = ZOE_COUNT(sections),
    };
    return create(&sword, allocator, error);
}

/* A top hat that is narrow enough to sit between the pigtails. */
zoe_model *zoe_hat_create(const zoe_allocator *allocator, zoe_error *error)
{
    static const zoe_section sections[] = {
        {12, {0, -62, 0}, 150, 175},                              /* brim */
        {12, {0, -26, 0}, 205, 235}, {12, {0, -22, 0}, 124, 140}, /* crown */
        {12, {0, 50, 0}, 124, 138},  {12, {0, 195, 0}, 152, 166}, {12, {0, 210, 0}, 138, 152},
    };
    static const zoe_stroke strokes[] = {
        {ZOE_BRUSH_BOX, ZOE_RGB(92, 52, 156), {-50, -100}, {300, -30}},
        {ZOE_BRUSH_BOX, GOLD_SHADE, {-50, -14}, {300, 52}},
        {ZOE_BRUSH_BOX, GOLD, {-50, -6}, {300, 46}},
        {ZOE_BRUSH_OVAL, ZOE_RGB(255, 250, 238), {0, 22}, {40, 40}},
        {ZOE_BRUSH_OVAL, ZOE_RGB(226, 48, 58), {0, 22}, {27, 27}},
    };
    static const turning hat = {
        .name = "hat",
        .chart = {0,
                  0,
                  TEXTURE_WIDTH,
                  TEXTURE_HEIGHT,
                  ZOE_FROM_FRONT,
                  {0, -62},
                  {205, 212},
                  ZOE_RGB(140, 88, 214),
                  ZOE_STROKES(strokes)},
        .bottom = -62,
        .top = 212,
        .sections = sections,
        .section_count = ZOE_COUNT(sections),
    };
    return create(&hat, allocator, error);
}
