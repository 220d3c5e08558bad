/* Converts meshes: their positions and their skin weights. */
#include "asset/fixed/encoder.h"

/* A part's positions are stored as (position * 2^bits - centre) * 2^position_bits. Parts that move
 * together share one space, so that a seam between them rounds alike on both sides. */
typedef struct mesh_space {
    int32_t bits;
    zoe_box box; /* after the scaling */
} mesh_space;

typedef struct part_encoder {
    zoe_encoder *e;
    const zoe_part *part;
    const zoe_draft_mesh *mesh;
    mesh_space space;
    zoe_fixed_part *out;
} part_encoder;

/* ---- Spaces ---- */

static zoe_affine rest_matrix(const zoe_encoder *e, const zoe_part *part, uint32_t joint)
{
    if (part->skin == ZOE_NONE)
        return part->node == ZOE_NONE ? ZOE_AFFINE_IDENTITY : e->model_from_node[part->node];
    const zoe_skin *skin = &e->draft.skins[part->skin];
    return zoe_affine_mul(e->model_from_node[skin->nodes[joint]], skin->joint_from_mesh[joint]);
}

static zoe_box include_rest_pose(const zoe_encoder *e, const zoe_part *part, zoe_box box)
{
    const zoe_draft_mesh *mesh = &e->draft.meshes[part->mesh];
    const size_t slots = part->skin == ZOE_NONE ? 0 : mesh->influence_count;
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        const zoe_vec3 p = mesh->positions.vectors[v];
        zoe_vec3 sum = slots ? (zoe_vec3){0} : zoe_affine_point(rest_matrix(e, part, 0), p);
        for (size_t i = v * slots; i < (v + 1) * slots; i++)
            sum = zoe_vec3_add_scaled(
                sum, zoe_affine_point(rest_matrix(e, part, mesh->joints[i]), p), mesh->weights[i]);
        box = zoe_box_include(box, sum);
    }
    return box;
}

static zoe_box box_of(const zoe_draft_shapes *shapes, uint32_t vertex_count, int32_t bits,
                      zoe_box box)
{
    for (size_t i = 0; i < (size_t)shapes->count * vertex_count; i++)
        box = zoe_box_include(box, zoe_vec3_scale(shapes->vectors[i], ldexpf(1, bits)));
    return box;
}

static size_t space_number(const zoe_draft *draft, const zoe_part *part)
{
    return part->skin != ZOE_NONE   ? 1 + draft->node_count + part->skin
           : part->node != ZOE_NONE ? 1 + part->node
                                    : 0;
}

static float largest_number(zoe_vec3 v)
{
    return zoe_max(v.x, zoe_max(v.y, v.z));
}

/* Also chooses position_bits. Returns NULL when out of memory. */
static mesh_space *find_spaces(zoe_encoder *e)
{
    zoe_draft *draft = &e->draft;
    const size_t count = (size_t)1 + draft->node_count + draft->skin_count;
    mesh_space *spaces = ZOE_NEW(&draft->arena, mesh_space, count);
    for (size_t i = 0; spaces && i < count; i++)
        spaces[i].box = ZOE_BOX_EMPTY;
    float range = 0;
    for (const zoe_part *part = draft->parts; spaces && part < draft->parts + draft->part_count;
         part++) {
        const zoe_draft_mesh *mesh = &draft->meshes[part->mesh];
        mesh_space *space = &spaces[space_number(draft, part)];
        space->bits = part->skin != ZOE_NONE   ? zoe_scale_bits(rest_matrix(e, part, 0), 0)
                      : part->node != ZOE_NONE ? e->unit_bits[part->node]
                                               : 0;
        space->box = box_of(&mesh->positions, mesh->vertex_count, space->bits, space->box);
        const zoe_box deltas =
            box_of(&mesh->position_deltas, mesh->vertex_count, space->bits, (zoe_box){{0}});
        range = zoe_max(range, zoe_max(largest_number(zoe_box_size(space->box)),
                                       largest_number(zoe_box_size(deltas))) /
                                   2);
    }
    e->overflowed |= range > ZOE_FIXED_POSITION_RANGE;
    while (e->header.position_bits < ZOE_FIXED_MAX_POSITION_BITS &&
           ldexpf(range, e->header.position_bits + 1) <= ZOE_FIXED_POSITION_RANGE)
        e->header.position_bits++;
    return spaces;
}

/* ---- Shapes ---- */

static void round_vector(zoe_encoder *e, zoe_vec3 v, int32_t bits, int32_t limit, int16_t out[3])
{
    const float numbers[3] = {v.x, v.y, v.z};
    for (int i = 0; i < 3; i++)
        out[i] = (int16_t)zoe_int_clamp(zoe_encoder_round(e, numbers[i], bits), -limit, limit);
}

static void store_in_bytes(zoe_encoder *e, const int16_t *positions, zoe_fixed_shape *shape)
{
    const size_t count = 3 * (size_t)shape->count;
    uint8_t *bytes = ZOE_NEW(&e->draft.arena, uint8_t, count);
    for (size_t axis = 0; bytes && count && axis < 3; axis++) {
        int32_t low = INT16_MAX, high = INT16_MIN;
        for (size_t i = axis; i < count; i += 3) {
            low = ZOE_MIN(low, positions[i]);
            high = ZOE_MAX(high, positions[i]);
        }
        const int32_t step = zoe_int_clamp(((high - low) * 256 + 254) / 255, 1, UINT16_MAX);
        shape->low[axis] = (int16_t)low;
        shape->step[axis] = (uint16_t)step;
        for (size_t i = axis; i < count; i += 3)
            bytes[i] = (uint8_t)(((positions[i] - low) * 256 + step / 2) / step);
    }
    shape->bits = 8;
    shape->positions = zoe_encoder_add(e, bytes, count);
}

static zoe_fixed_shape encode_shape(const part_encoder *p, bool target, uint32_t number)
{
    zoe_encoder *e = p->e;
    const zoe_draft_shapes *from = target ? &p->mesh->position_deltas : &p->mesh->positions;
    const zoe_draft_shapes *facing = target ? &p->mesh->normal_deltas : &p->mesh->normals;
    const size_t count = p->mesh->vertex_count;
    int16_t *positions = ZOE_NEW(&e->draft.arena, int16_t, 3 * count);
    int8_t *normals = ZOE_NEW(&e->draft.arena, int8_t, 3 * count);
    const zoe_vec3 centre = target ? (zoe_vec3){0} : zoe_box_centre(p->space.box);
    size_t first = count, end = 0;
    for (size_t v = 0; positions && normals && v < count; v++) {
        const zoe_vec3 position =
            zoe_vec3_scale(from->vectors[number * count + v], ldexpf(1, p->space.bits));
        const zoe_vec3 normal =
            number < facing->count ? facing->vectors[number * count + v] : (zoe_vec3){0};
        int16_t *at = positions + 3 * v, n[3];
        round_vector(e, zoe_vec3_sub(position, centre), e->header.position_bits, INT16_MAX, at);
        round_vector(e, target ? normal : zoe_vec3_normalize(normal), ZOE_FIXED_NORMAL_BITS,
                     INT8_MAX, n);
        for (size_t i = 0; i < 3; i++)
            normals[3 * v + i] = (int8_t)n[i];
        if (!target || at[0] || at[1] || at[2] || n[0] || n[1] || n[2]) {
            first = ZOE_MIN(first, v);
            end = v + 1;
        }
    }
    if (end == 0)
        return (zoe_fixed_shape){.bits = 16};
    zoe_fixed_shape shape = {(uint16_t)first, (uint16_t)(end - first), 16};
    if (from->bits == 8 && (target || number > 0))
        store_in_bytes(e, positions + 3 * first, &shape);
    else
        shape.positions =
            zoe_encoder_add(e, positions + 3 * first, (end - first) * 3 * sizeof *positions);
    if (!target || facing->count)
        shape.normals = zoe_encoder_add(e, normals + 3 * first, (end - first) * 3);
    return shape;
}

static void encode_shapes(const part_encoder *p)
{
    const uint32_t frames = p->mesh->positions.count,
                   count = frames + p->mesh->position_deltas.count;
    zoe_fixed_shape *shapes = ZOE_NEW(&p->e->draft.arena, zoe_fixed_shape, count);
    for (uint32_t s = 0; shapes && s < count; s++)
        shapes[s] = encode_shape(p, s >= frames, s >= frames ? s - frames : s);
    p->out->shapes =
        (zoe_fixed_array){zoe_encoder_add(p->e, shapes, count * sizeof *shapes), count};
    p->out->first_weight = (uint16_t)(count > frames ? p->part->first_weight : 0);
}

/* ---- Bones ---- */

static zoe_fixed_bone encode_bone(const part_encoder *p, uint32_t node, zoe_affine node_from_mesh)
{
    zoe_encoder *e = p->e;
    const int32_t unit_bits = node == ZOE_NONE ? 0 : e->unit_bits[node];
    node_from_mesh.origin = zoe_affine_point(
        node_from_mesh, zoe_vec3_scale(zoe_box_centre(p->space.box), ldexpf(1, -p->space.bits)));
    float columns[16];
    zoe_affine_to_columns(node_from_mesh, columns);
    zoe_fixed_bone bone = {(uint16_t)node};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            bone.node_from_mesh.rows[row][column] = zoe_encoder_round(
                e, columns[4 * column + row], 16 + unit_bits - (column < 3 ? p->space.bits : 0));
    return bone;
}

static bool encode_skin(const part_encoder *p)
{
    zoe_encoder *e = p->e;
    const zoe_draft_mesh *mesh = p->mesh;
    const zoe_skin *skin = &e->draft.skins[p->part->skin];
    const size_t slots = mesh->influence_count;
    zoe_fixed_bone *bones = ZOE_NEW(&e->draft.arena, zoe_fixed_bone, ZOE_FIXED_MAX_BONES);
    uint32_t *places = ZOE_NEW(&e->draft.arena, uint32_t, skin->joint_count), bone_count = 0;
    zoe_fixed_influence *influences =
        ZOE_NEW(&e->draft.arena, zoe_fixed_influence, slots * mesh->vertex_count);
    if (!bones || !places || !influences)
        return zoe_fail_memory(e->error);
    size_t count = 0;
    for (size_t v = 0; v < mesh->vertex_count; v++) {
        /* Rounding the running sum, and not each weight, makes the total exact. */
        float sum = 0;
        for (size_t i = v * slots, given = 0; i < (v + 1) * slots; i++) {
            const size_t whole = 1 << ZOE_FIXED_WEIGHT_BITS, joint = mesh->joints[i];
            sum += mesh->weights[i];
            const size_t total = i + 1 == (v + 1) * slots
                                     ? whole
                                     : ZOE_MIN((size_t)(sum * (float)whole + 0.5f), whole);
            if (total == given)
                continue;
            if (!places[joint] && bone_count == ZOE_FIXED_MAX_BONES)
                return zoe_fail(e->error, ZOE_PAST_LIMIT,
                                "a mesh of a fixed-point pack follows at most %d joints; fit fewer "
                                "with --joints",
                                ZOE_FIXED_MAX_BONES);
            if (!places[joint]) {
                bones[bone_count++] =
                    encode_bone(p, skin->nodes[joint], skin->joint_from_mesh[joint]);
                places[joint] = bone_count;
            }
            influences[count++] =
                (zoe_fixed_influence){(uint8_t)(places[joint] - 1), (uint8_t)(total - given)};
            given = total;
        }
    }
    p->out->bones =
        (zoe_fixed_array){zoe_encoder_add(e, bones, bone_count * sizeof *bones), bone_count};
    p->out->influences = zoe_encoder_add(e, influences, count * sizeof *influences);
    return true;
}

static bool encode_bones(const part_encoder *p)
{
    if (p->part->skin != ZOE_NONE)
        return encode_skin(p);
    const zoe_fixed_bone bone = encode_bone(p, p->part->node, ZOE_AFFINE_IDENTITY);
    p->out->bones = (zoe_fixed_array){
        zoe_encoder_add(p->e, ZOE_COPY(&p->e->draft.arena, &bone, 1), sizeof bone), 1};
    return true;
}

/* ---- Parts ---- */

static bool encode_part(const part_encoder *p, zoe_surface_encoder *surfaces)
{
    zoe_encoder *e = p->e;
    const zoe_draft_mesh *mesh = p->mesh;
    if (ZOE_MAX(mesh->vertex_count, mesh->triangle_count) > ZOE_FIXED_MAX_COUNT)
        return zoe_fail(
            e->error, ZOE_PAST_LIMIT,
            "a mesh of a fixed-point pack has at most %d vertices and triangles; use --triangles",
            ZOE_FIXED_MAX_COUNT);
    const size_t corners = 3 * (size_t)mesh->triangle_count;
    uint16_t *indices = ZOE_TAKE(&e->draft.arena, uint16_t, corners);
    for (size_t i = 0; indices && i < corners; i++)
        indices[i] = (uint16_t)mesh->indices[i];
    *p->out = (zoe_fixed_part){zoe_encoder_add_name(e, mesh->name), (uint16_t)mesh->vertex_count,
                               (uint16_t)mesh->triangle_count};
    p->out->indices = zoe_encoder_add(e, indices, corners * sizeof *indices);
    encode_shapes(p);
    return encode_bones(p) && zoe_encode_surface(e, surfaces, mesh, p->out);
}

bool zoe_encode_parts(zoe_encoder *e, zoe_box *rest_box)
{
    zoe_draft *draft = &e->draft;
    const mesh_space *spaces = find_spaces(e);
    zoe_fixed_part *parts = ZOE_NEW(&draft->arena, zoe_fixed_part, draft->part_count);
    zoe_surface_encoder surfaces = {ZOE_NEW(&draft->arena, zoe_fixed_texture, draft->part_count),
                                    ZOE_NEW(&draft->arena, zoe_texture_use, draft->part_count)};
    if (!spaces || !parts || !surfaces.textures || !surfaces.uses)
        return zoe_fail_memory(e->error);
    uint32_t count = 0;
    for (const zoe_part *part = draft->parts; part < draft->parts + draft->part_count; part++) {
        const zoe_draft_mesh *mesh = &draft->meshes[part->mesh];
        if (mesh->triangle_count == 0)
            continue;
        *rest_box = include_rest_pose(e, part, *rest_box);
        if (!encode_part(
                &(part_encoder){e, part, mesh, spaces[space_number(draft, part)], &parts[count++]},
                &surfaces))
            return false;
    }
    e->header.parts = (zoe_fixed_array){zoe_encoder_add(e, parts, count * sizeof *parts), count};
    e->header.textures = (zoe_fixed_array){
        zoe_encoder_add(e, surfaces.textures, surfaces.count * sizeof(zoe_fixed_texture)),
        surfaces.count};
    if (surfaces.blends)
        zoe_warn(e->error, "the scanline rasterizer does not blend: translucent surfaces are drawn "
                           "solid or cut out");
    if (surfaces.tints)
        zoe_warn(e->error, "the scanline rasterizer has no vertex colours on textures: each mesh "
                           "takes their mean");
    return true;
}
