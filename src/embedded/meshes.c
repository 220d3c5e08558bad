/* The four back ends that draw triangles. They differ only in their deformers. */
#include "embedded/deform.h"

static const zoe_fixed_part *parts_of(const zoe_fixed_model *model)
{
    return ZOE_FIXED_ITEMS(model, zoe_fixed_part, model->parts);
}

/* The scratch memory holds every node's matrix, and then one part's bones and blended vertices. */
static zoe_embedded_needs needs(const zoe_fixed_model *model)
{
    zoe_embedded_needs sum = {model->parts.count, 0, 0, 0};
    for (const zoe_fixed_part *part = parts_of(model); part < parts_of(model) + model->parts.count;
         part++) {
        const size_t bytes = part->bones.count * sizeof(zoe_clip_bone) +
                             (part->shapes.count > 1 ? 9u * part->vertex_count + 3 : 0);
        sum.vertices += part->vertex_count;
        sum.items += part->triangle_count;
        sum.scratch_bytes = bytes > sum.scratch_bytes ? bytes : sum.scratch_bytes;
    }
    sum.scratch_bytes += model->nodes.count * sizeof(zoe_fixed_affine);
    return sum;
}

static void pose_nodes(const zoe_fixed_view *view, zoe_fixed_affine *view_from_node)
{
    const zoe_fixed_model *model = view->mix.model;
    for (uint32_t node = 0; node < model->nodes.count; node++) {
        const uint32_t parent = ZOE_FIXED_ITEMS(model, zoe_fixed_node, model->nodes)[node].parent;
        zoe_fixed_affine *m = &view_from_node[node];
        zoe_fixed_parent_from_node(&view->mix, node, m);
        zoe_fixed_affine_mul(
            m, parent == ZOE_FIXED_NONE ? &view->view_from_model : &view_from_node[parent], m);
    }
}

static void prepare_bone(const zoe_fixed_view *view, const zoe_fixed_affine *view_from_mesh,
                         int32_t diffuse, zoe_clip_bone *bone)
{
    const int32_t matrix_bits =
        view->clip_bits + ZOE_CLIP_MATRIX_BITS - view->mix.model->position_bits;
    for (int column = 0; column < 4; column++) {
        const int32_t bits = column < 3 ? matrix_bits : view->clip_bits;
        const int64_t depth = -(int64_t)view_from_mesh->rows[2][column];
        for (int row = 0; row < 2; row++) {
            const int64_t shift = view->shift[row] ? depth * view->shift[row] / 2 : 0;
            bone->clip_from_mesh[row][column] = zoe_scale_by_bits(
                (int64_t)view_from_mesh->rows[row][column] * view->focal[row] / 2 + shift,
                bits - 15);
        }
        bone->clip_from_mesh[2][column] = zoe_scale_by_bits(depth, bits);
    }
    zoe_fixed_affine_unrotate(view_from_mesh, view->light, bone->light);
    const zoe_reciprocal by_length = zoe_reciprocal_of((uint32_t)zoe_fixed_length(bone->light) | 1);
    for (int i = 0; i < 3; i++) {
        const int32_t unit =
            zoe_scale_by_bits((int64_t)bone->light[i] * by_length.mantissa, -6 - by_length.log2);
        bone->light[i] = zoe_int_clamp(unit, -1024, 1024) * diffuse >> 16;
    }
}

/* A matrix with a negative determinant reverses the winding. */
static bool mirrors(const zoe_fixed_affine *matrix)
{
    const int32_t(*m)[4] = matrix->rows;
    int64_t determinant = 0;
    for (int i = 0, j = 1, k = 2; i < 3; j = k, k = i++) {
        const int64_t minor =
            (int64_t)zoe_fixed_mul(m[1][j], m[2][k]) - zoe_fixed_mul(m[1][k], m[2][j]);
        determinant += (m[0][i] >> 2) * minor;
    }
    return determinant < 0;
}

/* Drops the switches that have no meaning for this part, so that they cost nothing. */
static uint32_t flags_of(const zoe_fixed_part *part, uint32_t flags)
{
    flags |= part->flags & ZOE_FIXED_DOUBLE_SIDED ? ZOE_SCANLINE_DOUBLE_SIDED : 0;
    flags |= part->flags & ZOE_FIXED_UNLIT ? ZOE_SCANLINE_UNLIT : 0;
    flags |= flags & ZOE_SCANLINE_UNLIT ? ZOE_SCANLINE_FLAT : 0;
    if (part->texture == ZOE_FIXED_NONE || flags & ZOE_SCANLINE_UNTEXTURED)
        return (flags | ZOE_SCANLINE_UNTEXTURED) & ~(uint32_t)ZOE_SCANLINE_SUBDIVIDED;
    return flags | (part->flags & ZOE_FIXED_CUT_OUT ? ZOE_SCANLINE_CUT_OUT : 0);
}

static void add_batch(const zoe_fixed_view *view, const zoe_fixed_part *part, uint32_t flags,
                      zoe_embedded_output *out)
{
    const zoe_fixed_model *model = view->mix.model;
    out->frame->batches[out->frame->batch_count++] = (zoe_scanline_batch){
        .kind = &zoe_scanline_meshes,
        .flags = flags,
        .texture = zoe_embedded_texture(model, part->texture),
        .mesh = {out->vertices, ZOE_FIXED_AT(model, uint16_t, part->indices),
                 part->texture != ZOE_FIXED_NONE ? ZOE_FIXED_AT(model, uint16_t, part->uvs) : NULL,
                 part->colors ? ZOE_FIXED_AT(model, uint16_t, part->colors) : NULL,
                 part->triangle_count, part->color, view->projection}};
    out->vertices += part->vertex_count;
}

static void emit_part(const zoe_fixed_view *view, const zoe_fixed_deformer *deformer,
                      const zoe_fixed_part *part, zoe_embedded_output *out)
{
    const zoe_fixed_model *model = view->mix.model;
    zoe_fixed_affine *view_from_node = out->scratch;
    zoe_clip_bone *bones = (void *)(view_from_node + model->nodes.count);
    uint32_t flags = flags_of(part, out->flags);
    const bool lit = !(flags & ZOE_SCANLINE_UNLIT);
    for (uint32_t b = 0; b < part->bones.count; b++) {
        const zoe_fixed_bone *bone = ZOE_FIXED_ITEMS(model, zoe_fixed_bone, part->bones) + b;
        zoe_fixed_affine view_from_mesh;
        zoe_fixed_affine_mul(&view_from_mesh,
                             bone->node == ZOE_FIXED_NONE ? &view->view_from_model
                                                          : &view_from_node[bone->node],
                             &bone->node_from_mesh);
        prepare_bone(view, &view_from_mesh,
                     lit ? zoe_int_clamp(view->scene->diffuse, 0, 8 * ZOE_FIXED_ONE) : 0,
                     &bones[b]);
        if (b == 0 && mirrors(&view_from_mesh))
            flags |= ZOE_SCANLINE_MIRRORED;
    }
    const zoe_fixed_shape *base = ZOE_FIXED_ITEMS(model, zoe_fixed_shape, part->shapes);
    zoe_part_job job = {
        view,
        part,
        bones,
        lit ? zoe_int_clamp(view->scene->ambient, 0, ZOE_FIXED_ONE) : ZOE_FIXED_ONE,
        {ZOE_FIXED_AT(model, int16_t, base->positions), ZOE_FIXED_AT(model, int8_t, base->normals)},
        out->vertices};
    if (deformer->blend && part->shapes.count > 1)
        job.vertices = deformer->blend(&view->mix, part, bones + part->bones.count);
    (deformer->skin && part->influences ? deformer->skin : zoe_fixed_transform_rigid)(&job);
    add_batch(view, part, flags, out);
}

static void emit(const zoe_fixed_view *view, const zoe_fixed_deformer *deformer,
                 zoe_embedded_output *out)
{
    pose_nodes(view, out->scratch);
    for (uint32_t p = 0; p < view->mix.model->parts.count; p++)
        emit_part(view, deformer, parts_of(view->mix.model) + p, out);
}

static const zoe_fixed_deformer rigid = {NULL, NULL};
static const zoe_fixed_deformer vertex = {zoe_fixed_blend_frames, NULL};
static const zoe_fixed_deformer morph = {zoe_fixed_blend_targets, NULL};
static const zoe_fixed_deformer skinned = {zoe_fixed_blend_targets, zoe_fixed_transform_skinned};

const zoe_embedded_technique zoe_embedded_rigid = {1, needs, emit, &rigid};
const zoe_embedded_technique zoe_embedded_vertex = {2, needs, emit, &vertex};
const zoe_embedded_technique zoe_embedded_morph = {3, needs, emit, &morph};
const zoe_embedded_technique zoe_embedded_skinned = {4, needs, emit, &skinned};
