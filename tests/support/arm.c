#include "tests/support/arm.h"

#include "tests/support/check.h"
#include "tests/support/poses.h"
#include "tests/support/rigs.h"

enum { RINGS = 9, SIDES = 8, VERTICES = RINGS * SIDES, TRIANGLES = (RINGS - 1) * SIDES * 2 };

static zoe_draft_mesh tube(float softness, zoe_arena *arena)
{
    const zoe_draft_mesh mesh = {.vertex_count = VERTICES,
                                 .triangle_count = TRIANGLES,
                                 .material = ZOE_NONE,
                                 .indices = ZOE_NEW(arena, uint32_t, 3 * TRIANGLES),
                                 .positions = {1, 0, ZOE_NEW(arena, zoe_vec3, VERTICES)},
                                 .position_deltas = {1, 0, ZOE_NEW(arena, zoe_vec3, VERTICES)},
                                 .colors = ZOE_NEW(arena, zoe_color, VERTICES),
                                 .influence_count = 2,
                                 .joints = ZOE_NEW(arena, uint16_t, 2 * VERTICES),
                                 .weights = ZOE_NEW(arena, float, 2 * VERTICES)};
    require(!arena->failed);
    for (uint32_t v = 0; v < VERTICES; v++) {
        const uint32_t ring = v / SIDES, next = ring * SIDES + (v + 1) % SIDES;
        const float angle = 2 * ZOE_PI * (float)(v % SIDES) / SIDES,
                    y = 2.0f * (float)ring / (RINGS - 1);
        const zoe_vec3 out = {ARM_RADIUS * zoe_sin(angle), 0, ARM_RADIUS * zoe_cos(angle)};
        mesh.positions.vectors[v] = (zoe_vec3){out.x, y, out.z};
        mesh.position_deltas.vectors[v] = out;
        mesh.colors[v] =
            zoe_color_lerp(ZOE_RGB(0, 0, 255), ZOE_RGB(255, 0, 0), 0.5f + out.x * 2.5f);
        mesh.joints[2 * v + 1] = ARM_ELBOW;
        mesh.weights[2 * v + 1] = zoe_clamp(0.5f + (y - 1.01f) / softness, 0, 1);
        mesh.weights[2 * v] = 1 - mesh.weights[2 * v + 1];
        const uint32_t quad[] = {v, next, next + SIDES, v, next + SIDES, v + SIDES};
        if (ring + 1 < RINGS)
            memcpy(mesh.indices + 6 * v, quad, sizeof quad);
    }
    return mesh;
}

zoe_draft arm_draft(float softness)
{
    static const uint32_t joints[] = {ARM_SHOULDER, ARM_ELBOW};
    static const zoe_affine joint_from_mesh[] = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}},
                                                 {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, -1, 0}}};
    zoe_draft draft = chain_draft(3, 1, 2);
    zoe_arena *arena = &draft.arena;
    draft.technique = ZOE_SKINNED;
    draft.nodes[ARM_SHOULDER].rest = ZOE_TRANSFORM_IDENTITY;
    draft.nodes[ARM_TIP].name = "tip";
    draft.nodes[ARM_TIP].locator = true;
    const zoe_draft_mesh mesh = tube(softness, arena);
    draft.meshes = ZOE_COPY(arena, &mesh, 1);
    draft.parts = ZOE_COPY(arena, (&(zoe_part){0, ZOE_NONE, 0, 0}), 1);
    draft.skins = ZOE_COPY(arena, (&(zoe_skin){2, joints, joint_from_mesh}), 1);
    draft.weights = ZOE_COPY(arena, (&(zoe_morph_weight){"bulge", 0}), 1);
    draft.mesh_count = draft.part_count = draft.skin_count = draft.weight_count = 1;

    draft.clips[ARM_BEND].name = "bend";
    draft.clips[ARM_SWING].name = "swing";
    add_turn(&draft, ARM_BEND, ARM_ELBOW, 0, 90, 1);
    const zoe_quat out = zoe_quat_from_axis((zoe_vec3){0, 0, 1}, -60 * ZOE_DEGREE);
    add_channel(&draft, ARM_SWING, ZOE_PATH_ROTATION, ARM_SHOULDER, 3, (float[]){0, 0.5f, 1},
                (zoe_quat[]){ZOE_QUAT_IDENTITY, out, ZOE_QUAT_IDENTITY});
    return draft;
}

zoe_model *finish_draft(zoe_draft *draft)
{
    zoe_model *model = build_rig(draft);
    zoe_draft_destroy(draft);
    return model;
}

zoe_model *arm_model(float softness)
{
    zoe_draft draft = arm_draft(softness);
    return finish_draft(&draft);
}

zoe_model *must_bake(const zoe_model *source, zoe_bake_options options)
{
    zoe_error error = {0};
    options.simd = zoe_simd_best();
    zoe_model *baked = zoe_bake(source, &options, &error);
    require_ok(baked, error);
    assert_int_equal(baked->technique, options.technique);
    return baked;
}

zoe_measurement must_measure(const zoe_model *source, const zoe_model *baked,
                             zoe_bake_options options)
{
    zoe_error error = {0};
    zoe_measurement measurement;
    options.simd = zoe_simd_best();
    require_ok(zoe_measure(source, baked, &options, &measurement, NULL, &error), error);
    return measurement;
}

float worst_distance(const zoe_model *source, const zoe_model *baked, uint32_t clip, float seconds)
{
    zoe_arena arena = zoe_arena_create(&zoe_heap);
    const point_cloud theirs = posed_points(source, clip, seconds, ZOE_SCALAR, &arena);
    const point_cloud ours = posed_points(baked, clip, seconds, ZOE_SCALAR, &arena);
    require(theirs.points && ours.points && ours.count > 0);
    float worst = 0;
    for (uint32_t p = 0, at = 0; p < baked->part_count; p++) {
        const zoe_mesh *mesh = &baked->meshes[baked->parts[p].mesh];
        for (uint32_t v = 0; v < mesh->vertex_count; v++)
            worst = zoe_max(worst,
                            zoe_vec3_distance(ours.points[at++], theirs.points[mesh->origins[v]]));
    }
    zoe_arena_destroy(&arena);
    return worst;
}
