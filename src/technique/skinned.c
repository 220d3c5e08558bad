/* Skinning: one continuous mesh over a skeleton. Each vertex follows a few joints, by weight:
 *     vertex = the sum of weight * model_from_joint * joint_from_mesh * bound vertex
 * The product of the two matrices is the same for every vertex, and is kept in a palette.
 * Era:  Half-Life (1998) bound each vertex to one joint; blended weights soon became the rule.
 * Cost: small clips that can be mixed freely, paid for with arithmetic on every vertex.
 * Flaw: an average of rotation matrices is not a rotation, so a twisted joint collapses (the
 *       "candy wrapper" artefact). Dual quaternions avoid that, but bulge a little. */
#include "technique/parts.h"

#define CAPABILITIES (ZOE_CAN_FADE | ZOE_CAN_MASK | ZOE_CAN_ADD | ZOE_CAN_IK | ZOE_CAN_LOCATE)

/* In the state, this comes after the nodes and before the palettes of all skins. */
typedef struct skinning {
    bool dual_quaternions;
    uint32_t palette_starts[]; /* for each skin, in matrices */
} skinning;

static size_t palettes_offset(const zoe_model *model)
{
    const size_t bytes = sizeof(skinning) + model->skin_count * sizeof(uint32_t);
    return zoe_nodes_size(model) + (bytes / sizeof(zoe_matrix) + 1) * sizeof(zoe_matrix);
}

static size_t state_size(const zoe_model *model)
{
    size_t bytes = palettes_offset(model);
    for (uint32_t i = 0; i < model->skin_count; i++)
        bytes += model->skins[i].joint_count * sizeof(zoe_matrix);
    return bytes;
}

static const skinning *skinning_in(const zoe_model *model, const void *state)
{
    return (const void *)((const char *)state + zoe_nodes_size(model));
}

static const zoe_matrix *palette_in(const zoe_model *model, const void *state, uint32_t skin)
{
    const zoe_matrix *palettes = (const void *)((const char *)state + palettes_offset(model));
    return palettes + skinning_in(model, state)->palette_starts[skin];
}

static void fill_palettes(const zoe_model *model, const zoe_mix *mix, zoe_simd simd, void *state)
{
    skinning *header = (void *)((char *)state + zoe_nodes_size(model));
    zoe_matrix *palettes = (void *)((char *)state + palettes_offset(model));
    header->dual_quaternions = mix->dual_quaternions;
    for (uint32_t i = 0, start = 0; i < model->skin_count; i++) {
        const zoe_skin *skin = &model->skins[i];
        header->palette_starts[i] = start;
        ZOE_PICK(simd, zoe_fill_palette)(skin, state, palettes + start);
        start += skin->joint_count;
    }
}

/* Dual quaternions move a vertex on an arc, which can leave the box. The sum of four weighted
 * rotations is at least half a unit long, so normalising it at most doubles any distance. */
static zoe_box widen_for_dual_quaternions(zoe_box box)
{
    if (zoe_box_is_empty(box))
        return box;
    const float radius = zoe_box_diagonal(box);
    const zoe_vec3 centre = zoe_box_centre(box), reach = {radius, radius, radius};
    return (zoe_box){zoe_vec3_sub(centre, reach), zoe_vec3_add(centre, reach)};
}

static zoe_box pose(const zoe_model *model, const zoe_mix *mix, zoe_simd simd, void *state)
{
    zoe_nodes_pose(model, mix, CAPABILITIES, simd, state);
    fill_palettes(model, mix, simd, state);
    zoe_bounds bounds = zoe_bounds_empty();
    for (uint32_t i = 0; i < model->part_count; i++) {
        const zoe_part *part = &model->parts[i];
        const zoe_mesh *mesh = &model->meshes[part->mesh];
        /* A vertex is an average of where its joints put it, so it lies among their boxes. */
        const bool skinned = part->skin != ZOE_NONE;
        const zoe_matrix *matrices =
            skinned ? palette_in(model, state, part->skin) : zoe_node_matrix(state, part->node);
        const zoe_box *boxes = skinned ? mesh->skin.boxes : mesh->positions.boxes;
        const uint32_t count = skinned ? mesh->skin.joint_count : 1;
        if (!mesh->position_deltas.count) {
            ZOE_PICK(simd, zoe_include_boxes)(&bounds, matrices, boxes, count);
            continue;
        }
        const zoe_box reach = zoe_morph_reach(model, state, part);
        for (uint32_t k = 0; k < count; k++) {
            const zoe_box morphed = zoe_box_add_scaled(boxes[k], reach, 1);
            ZOE_PICK(simd, zoe_include_boxes)
            (&bounds, &matrices[k], &morphed, !zoe_box_is_empty(boxes[k]));
        }
    }
    const zoe_box box = zoe_bounds_box(&bounds);
    return mix->dual_quaternions ? widen_for_dual_quaternions(box) : box;
}

/* A dual quaternion cannot scale, so each matrix is split into a stretch and a rigid motion. */
static void split_matrix(zoe_affine m, zoe_matrix *stretch, zoe_dual_quat *motion)
{
    const zoe_quat turn = zoe_transform_from_affine(m).rotation, back = zoe_quat_inverse(turn);
    const zoe_vec3 half = zoe_vec3_scale(m.origin, 0.5f);
    *motion = (zoe_dual_quat){turn, zoe_quat_mul((zoe_quat){half.x, half.y, half.z, 0}, turn)};
    *stretch = zoe_matrix_from((zoe_affine){zoe_quat_rotate(back, m.x), zoe_quat_rotate(back, m.y),
                                            zoe_quat_rotate(back, m.z)});
}

static void skin_dual(const zoe_mesh *mesh, const zoe_matrix *palette, zoe_skin_planes planes,
                      zoe_simd simd, zoe_arena *arena)
{
    const zoe_arena_mark mark = zoe_arena_save(arena);
    zoe_matrix *stretches = ZOE_TAKE(arena, zoe_matrix, mesh->skin.joint_count);
    zoe_dual_quat *motions = ZOE_TAKE(arena, zoe_dual_quat, mesh->skin.joint_count);
    if (!stretches || !motions)
        return;
    for (uint32_t joint = 0; joint < mesh->skin.joint_count; joint++)
        split_matrix(zoe_matrix_to_affine(&palette[joint]), &stretches[joint], &motions[joint]);
    ZOE_PICK(simd, zoe_skin_linear)(mesh, stretches, planes);
    planes.positions = planes.out_positions;
    planes.normals = planes.out_normals;
    ZOE_PICK(simd, zoe_skin_dual)(mesh, motions, planes);
    zoe_arena_rewind(arena, mark);
}

/* Skinning works in place if morphing has already allocated output planes. */
static void skin_part(const zoe_model *model, const void *state, const zoe_part *part,
                      zoe_vertices *vertices, zoe_batch *batch)
{
    const zoe_mesh *mesh = vertices->mesh;
    const zoe_matrix *palette = palette_in(model, state, part->skin);
    zoe_skin_planes planes = {vertices->positions.now, vertices->normals.now};
    vertices->positions.now = planes.out_positions =
        zoe_vertices_output(vertices, &vertices->positions);
    vertices->normals.now = planes.out_normals = zoe_vertices_output(vertices, &vertices->normals);
    if (vertices->arena->failed || mesh->vertex_count == 0)
        return;
    if (skinning_in(model, state)->dual_quaternions)
        skin_dual(mesh, palette, planes, vertices->simd, vertices->arena);
    else
        ZOE_PICK(vertices->simd, zoe_skin_linear)(mesh, palette, planes);

    /* A mirroring transform applies to the whole rig, so it is enough to test one joint. */
    const zoe_affine first = zoe_matrix_to_affine(&palette[mesh->skin.joints[0]]);
    batch->triangles.mirrored = zoe_affine_determinant(first) < 0;
}

static bool emit(const zoe_model *model, const void *state, const zoe_view *view, zoe_arena *arena,
                 zoe_geometry *geometry)
{
    bool ok = zoe_parts_begin(model, state, arena, geometry);
    for (uint32_t i = 0; ok && i < model->part_count; i++) {
        const zoe_part *part = &model->parts[i];
        zoe_vertices vertices;
        zoe_vertices_begin(&vertices, &model->meshes[part->mesh], view->simd, arena);
        zoe_morph_apply(model, state, part, &vertices);
        if (part->skin != ZOE_NONE)
            skin_part(model, state, part, &vertices, &geometry->batches[i]);
        ok = zoe_vertices_finish(&vertices, &geometry->batches[i]);
    }
    return ok;
}

static bool moves(const zoe_model *model, const zoe_part *part)
{
    return part->skin != ZOE_NONE || model->meshes[part->mesh].position_deltas.count > 0;
}

static size_t emit_size(const zoe_model *model)
{
    size_t joints = 0;
    for (uint32_t i = 0; i < model->mesh_count; i++)
        joints = ZOE_MAX(joints, model->meshes[i].skin.joint_count);
    return zoe_parts_emit_size(model, moves) + zoe_arena_footprint(joints * sizeof(zoe_matrix)) +
           zoe_arena_footprint(joints * sizeof(zoe_dual_quat));
}

const zoe_backend zoe_skinned_backend = {
    .technique = ZOE_SKINNED,
    .capabilities = CAPABILITIES,
    .state_size = state_size,
    .pose = pose,
    .emit = emit,
    .emit_size = emit_size,
    .locator = zoe_nodes_locator,
    .cost = zoe_model_cost,
};
