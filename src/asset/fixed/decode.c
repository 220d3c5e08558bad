/* Converts a pack of version 2 back to floats, so that every command can open it. */
#include "asset/fixed/codec.h"

#include <string.h>

#define ITEMS(type, array) ZOE_FIXED_ITEMS(pack, type, array)
#define AT(type, offset) ZOE_FIXED_AT(pack, type, offset)

static float real(int32_t value, int32_t bits)
{
    return ldexpf((float)value, -bits);
}

static int32_t unit_bits(const zoe_fixed_model *pack, uint32_t node)
{
    return node == ZOE_FIXED_NONE ? 0 : ITEMS(zoe_fixed_node, pack->nodes)[node].unit_bits;
}

static int32_t path_bits(const zoe_fixed_model *pack, uint32_t node, zoe_path path)
{
    if (path != ZOE_PATH_TRANSLATION && path != ZOE_PATH_SCALE)
        return 16;
    return 16 + unit_bits(pack, ITEMS(zoe_fixed_node, pack->nodes)[node].parent) -
           (path == ZOE_PATH_SCALE ? unit_bits(pack, node) : 0);
}

static uint32_t widen(uint32_t index)
{
    return index == ZOE_FIXED_NONE ? ZOE_NONE : index;
}

static zoe_color color_of(uint32_t spread)
{
    const uint32_t red = spread >> 11 & 31, green = spread >> 21 & 63, blue = spread & 31;
    return spread & ZOE_SPREAD_TRANSPARENT
               ? 0
               : ZOE_RGB((red * 255 + 15) / 31, (green * 255 + 31) / 63, (blue * 255 + 15) / 31);
}

static zoe_node decode_node(const zoe_fixed_model *pack, uint32_t number)
{
    const zoe_fixed_node *stored = ITEMS(zoe_fixed_node, pack->nodes) + number;
    float rest[ZOE_FIXED_POSE];
    for (int i = 0; i < ZOE_FIXED_POSE; i++)
        rest[i] = real(stored->rest[i], path_bits(pack, number,
                                                  i < ZOE_FIXED_ROTATION ? ZOE_PATH_TRANSLATION
                                                  : i < ZOE_FIXED_SCALE  ? ZOE_PATH_ROTATION
                                                                         : ZOE_PATH_SCALE));
    zoe_node node = {AT(char, stored->name), widen(stored->parent), .locator = stored->locator};
    memcpy(&node.rest, rest, sizeof rest);
    node.rest.rotation = zoe_quat_normalize(node.rest.rotation);
    return node;
}

static zoe_image decode_texture(const zoe_fixed_model *pack, const zoe_fixed_texture *texture,
                                zoe_arena *arena)
{
    const uint32_t count = (uint32_t)texture->width * texture->height, bits = texture->bits;
    zoe_color *colors = ZOE_NEW(arena, zoe_color, bits == 16 ? count : 256);
    uint8_t *indices = ZOE_NEW(arena, uint8_t, bits == 16 ? 0 : count);
    for (uint32_t i = 0; colors && i < (bits == 16 ? count : 1u << bits); i++)
        colors[i] =
            color_of(bits == 16 ? zoe_fixed_texel(AT(uint16_t, texture->texels), NULL, 16, i)
                                : AT(uint32_t, texture->palette)[i]);
    if (bits == 16)
        return (zoe_image){texture->width, texture->height, colors};
    for (uint32_t i = 0; indices && i < count; i++)
        indices[i] = (uint8_t)(AT(uint8_t, texture->texels)[i * bits / 8] >> i * bits % 8 &
                               ((1 << bits) - 1));
    return (zoe_image){texture->width, texture->height, NULL, indices, colors};
}

static zoe_affine decode_bone(const zoe_fixed_model *pack, const zoe_fixed_bone *bone)
{
    float columns[16] = {0};
    for (int i = 0; i < 12; i++)
        columns[i % 4 * 4 + i / 4] =
            real(bone->node_from_mesh.rows[i / 4][i % 4], 16 + unit_bits(pack, bone->node));
    return zoe_affine_from_columns(columns);
}

/* `placed` is applied to every position. A morph target only turns and scales with it. */
static void decode_shapes(const zoe_fixed_model *pack, const zoe_fixed_part *part,
                          zoe_affine placed, bool targets, zoe_draft_mesh *mesh, zoe_arena *arena)
{
    const uint32_t frames = pack->frame_count ? part->shapes.count : 1,
                   count = targets ? part->shapes.count - frames : frames;
    const zoe_fixed_shape *shapes = ITEMS(zoe_fixed_shape, part->shapes) + (targets ? frames : 0);
    zoe_vec3 *positions = ZOE_NEW(arena, zoe_vec3, (size_t)count * part->vertex_count);
    zoe_vec3 *normals = ZOE_NEW(arena, zoe_vec3, (size_t)count * part->vertex_count);
    for (uint32_t s = 0; positions && normals && s < count; s++)
        for (size_t v = 0; v < shapes[s].count; v++) {
            const zoe_fixed_shape *shape = &shapes[s];
            float p[3], n[3];
            for (size_t i = 0; i < 3; i++) {
                const int32_t value =
                    shape->bits == 16
                        ? AT(int16_t, shape->positions)[3 * v + i] * 256
                        : shape->low[i] * 256 +
                              AT(uint8_t, shape->positions)[3 * v + i] * shape->step[i];
                p[i] = real(value, pack->position_bits + 8);
                n[i] = shape->normals
                           ? real(AT(int8_t, shape->normals)[3 * v + i], ZOE_FIXED_NORMAL_BITS)
                           : 0;
            }
            const size_t at = (size_t)s * part->vertex_count + shape->first + v;
            positions[at] = (targets ? zoe_affine_vector
                                     : zoe_affine_point)(placed, (zoe_vec3){p[0], p[1], p[2]});
            normals[at] = (zoe_vec3){n[0], n[1], n[2]};
        }
    const uint32_t bits = targets || count > 1 ? 16 : 0;
    *(targets ? &mesh->position_deltas : &mesh->positions) =
        (zoe_draft_shapes){count, bits, positions};
    *(targets ? &mesh->normal_deltas : &mesh->normals) = (zoe_draft_shapes){count, bits, normals};
}

static zoe_skin decode_skin(const zoe_fixed_model *pack, const zoe_fixed_part *part,
                            zoe_draft_mesh *mesh, zoe_arena *arena)
{
    const zoe_fixed_influence *influences = AT(zoe_fixed_influence, part->influences);
    const int32_t whole = 1 << ZOE_FIXED_WEIGHT_BITS;
    /* The first pass finds how many influences a vertex may have, and the second stores them. */
    for (int pass = 0; pass < 2; pass++) {
        const zoe_fixed_influence *next = influences;
        for (size_t v = 0; v < part->vertex_count; v++)
            for (int32_t total = 0, slot = 0; total < whole; total += next++->weight, slot++) {
                mesh->influence_count = ZOE_MAX(mesh->influence_count, (uint32_t)slot + 1);
                if (mesh->joints && mesh->weights) {
                    mesh->joints[v * mesh->influence_count + (size_t)slot] = next->bone;
                    mesh->weights[v * mesh->influence_count + (size_t)slot] =
                        real(next->weight, ZOE_FIXED_WEIGHT_BITS);
                }
            }
        if (pass == 0) {
            mesh->joints =
                ZOE_NEW(arena, uint16_t, (size_t)mesh->influence_count * part->vertex_count);
            mesh->weights =
                ZOE_NEW(arena, float, (size_t)mesh->influence_count * part->vertex_count);
        }
    }
    uint32_t *nodes = ZOE_NEW(arena, uint32_t, part->bones.count);
    zoe_affine *joint_from_mesh = ZOE_NEW(arena, zoe_affine, part->bones.count);
    for (uint32_t b = 0; nodes && joint_from_mesh && b < part->bones.count; b++) {
        nodes[b] = widen(ITEMS(zoe_fixed_bone, part->bones)[b].node);
        joint_from_mesh[b] = decode_bone(pack, ITEMS(zoe_fixed_bone, part->bones) + b);
    }
    return (zoe_skin){part->bones.count, nodes, joint_from_mesh};
}

static void decode_part(const zoe_fixed_model *pack, uint32_t number, zoe_draft *draft)
{
    const zoe_fixed_part *part = ITEMS(zoe_fixed_part, pack->parts) + number;
    const bool textured = part->texture != ZOE_FIXED_NONE, colored = !textured && part->colors;
    zoe_arena *arena = &draft->arena;
    zoe_draft_mesh *mesh = &draft->meshes[number];
    *mesh =
        (zoe_draft_mesh){AT(char, part->name),
                         part->vertex_count,
                         part->triangle_count,
                         number,
                         ZOE_NEW(arena, uint32_t, 3 * (size_t)part->triangle_count),
                         .uvs = textured ? ZOE_NEW(arena, zoe_vec2, part->vertex_count) : NULL,
                         .colors = colored ? ZOE_NEW(arena, zoe_color, part->vertex_count) : NULL};
    for (uint32_t i = 0; mesh->indices && i < 3 * mesh->triangle_count; i++)
        mesh->indices[i] = AT(uint16_t, part->indices)[i];
    for (size_t v = 0; v < part->vertex_count; v++) {
        if (mesh->uvs)
            mesh->uvs[v] = (zoe_vec2){real(AT(uint16_t, part->uvs)[2 * v], ZOE_FIXED_UV_BITS),
                                      real(AT(uint16_t, part->uvs)[2 * v + 1], ZOE_FIXED_UV_BITS)};
        if (mesh->colors)
            mesh->colors[v] = color_of(zoe_spread(AT(uint16_t, part->colors)[v]));
    }
    draft->materials[number] =
        (zoe_material){.color = textured || colored ? ZOE_WHITE : color_of(zoe_spread(part->color)),
                       .image = widen(part->texture),
                       .blend = part->flags & ZOE_FIXED_CUT_OUT ? ZOE_BLEND_MASK : ZOE_BLEND_OPAQUE,
                       .cutoff = 128,
                       .double_sided = part->flags & ZOE_FIXED_DOUBLE_SIDED,
                       .unlit = part->flags & ZOE_FIXED_UNLIT,
                       .pixelated = true};
    const zoe_fixed_bone *bone = ITEMS(zoe_fixed_bone, part->bones);
    const zoe_affine placed = part->influences ? ZOE_AFFINE_IDENTITY : decode_bone(pack, bone);
    decode_shapes(pack, part, placed, false, mesh, arena);
    decode_shapes(pack, part, placed, true, mesh, arena);
    draft->parts[number] =
        (zoe_part){number, part->influences ? ZOE_NONE : widen(bone->node),
                   part->influences ? draft->skin_count : ZOE_NONE, part->first_weight};
    if (part->influences)
        draft->skins[draft->skin_count++] = decode_skin(pack, part, mesh, arena);
}

static void decode_channel(const zoe_fixed_model *pack, const zoe_fixed_clip *stored,
                           const zoe_fixed_channel *channel, zoe_draft_clip *clip, zoe_arena *arena)
{
    const uint32_t count = channel->key_count, first_weight = zoe_fixed_weight_property(pack, 0);
    const size_t numbers = (size_t)count * zoe_fixed_components(pack, channel->property);
    float *times = ZOE_NEW(arena, float, count), *values = ZOE_NEW(arena, float, numbers);
    for (uint32_t k = 0; times && k < count; k++)
        times[k] = real(AT(uint16_t, channel->times)[k], -stored->time_shift) / 1000;
    if (channel->property == zoe_fixed_frame_property(pack)) {
        clip->frame_key_count = count;
        clip->frame_keys = ZOE_NEW(arena, zoe_frame_key, count);
        for (uint32_t k = 0; times && clip->frame_keys && k < count; k++)
            clip->frame_keys[k] = (zoe_frame_key){times[k], AT(uint16_t, channel->values)[k]};
        return;
    }
    const zoe_path path =
        channel->property >= first_weight ? ZOE_PATH_WEIGHT : (zoe_path)(channel->property % 3);
    const uint32_t target =
        path == ZOE_PATH_WEIGHT ? channel->property - first_weight : channel->property / 3;
    for (size_t i = 0; values && i < numbers; i++)
        values[i] = real(AT(int16_t, channel->values)[i],
                         path_bits(pack, target, path) - channel->value_shift);
    clip->channels[clip->channel_count++] =
        (zoe_channel){path, channel->stepped ? ZOE_STEP : ZOE_LINEAR, target, count, times, values};
}

static zoe_draft_clip decode_clip(const zoe_fixed_model *pack, const zoe_fixed_clip *stored,
                                  zoe_arena *arena)
{
    zoe_draft_clip clip = {AT(char, stored->name), (float)stored->duration_ms / 1000,
                           .channels = ZOE_NEW(arena, zoe_channel, stored->channels.count),
                           .once = stored->once};
    for (uint32_t c = 0; clip.channels && c < stored->channels.count; c++)
        decode_channel(pack, stored, ITEMS(zoe_fixed_channel, stored->channels) + c, &clip, arena);
    return clip;
}

/* Arrays in a pack may overlap, so a small file could ask for a great deal of memory. */
static bool is_within_limits(const zoe_fixed_model *pack)
{
    uint64_t vertices = 0, triangles = 0, values = 0, texels = 0;
    for (uint32_t p = 0; p < pack->parts.count; p++) {
        const zoe_fixed_part *part = ITEMS(zoe_fixed_part, pack->parts) + p;
        vertices +=
            (uint64_t)part->vertex_count * (part->shapes.count + (part->influences ? 7 : 0));
        triangles += part->triangle_count;
    }
    for (uint32_t i = 0; i < pack->clips.count && values <= ZOE_MAX_KEY_VALUES; i++) {
        const zoe_fixed_array channels = ITEMS(zoe_fixed_clip, pack->clips)[i].channels;
        for (uint32_t c = 0; c < channels.count; c++)
            values += (uint64_t)4 * ITEMS(zoe_fixed_channel, channels)[c].key_count;
    }
    for (uint32_t t = 0; t < pack->textures.count; t++)
        texels += (uint64_t)ITEMS(zoe_fixed_texture, pack->textures)[t].width *
                  ITEMS(zoe_fixed_texture, pack->textures)[t].height;
    return vertices <= ZOE_MAX_SHAPE_VERTICES && triangles <= ZOE_MAX_TRIANGLES &&
           values <= ZOE_MAX_KEY_VALUES && texels <= ZOE_MAX_FILE_BYTES;
}

bool zoe_fixed_decode(const void *bytes, size_t size, zoe_draft *draft, zoe_error *error)
{
    const zoe_fixed_model *pack = bytes;
    const char *problem = zoe_fixed_check(bytes, size);
    if (problem || pack->technique >= ZOE_TECHNIQUE_COUNT)
        return zoe_fail(error, ZOE_BAD_INPUT, "%s",
                        problem ? problem : "the pack holds an unknown technique");
    if (!is_within_limits(pack))
        return zoe_fail(error, ZOE_PAST_LIMIT,
                        "the pack holds more vertices, keys or texels than the limits allow");
    zoe_arena *arena = &draft->arena;
    draft->technique = (zoe_technique)pack->technique;
    draft->stepped = pack->stepped;
    draft->frame_count = pack->frame_count;
    draft->nodes = ZOE_NEW(arena, zoe_node, draft->node_count = pack->nodes.count);
    draft->weights = ZOE_NEW(arena, zoe_morph_weight, draft->weight_count = pack->weights.count);
    draft->images = ZOE_NEW(arena, zoe_image, draft->image_count = pack->textures.count);
    draft->clips = ZOE_NEW(arena, zoe_draft_clip, draft->clip_count = pack->clips.count);
    draft->parts = ZOE_NEW(arena, zoe_part, draft->part_count = pack->parts.count);
    draft->meshes = ZOE_NEW(arena, zoe_draft_mesh, draft->mesh_count = pack->parts.count);
    draft->materials = ZOE_NEW(arena, zoe_material, draft->material_count = pack->parts.count);
    draft->skins = ZOE_NEW(arena, zoe_skin, pack->parts.count);
    if (arena->failed)
        return zoe_fail_memory(error);
    for (uint32_t i = 0; i < draft->node_count; i++)
        draft->nodes[i] = decode_node(pack, i);
    for (uint32_t i = 0; i < draft->weight_count; i++) {
        const zoe_fixed_weight *weight = ITEMS(zoe_fixed_weight, pack->weights) + i;
        draft->weights[i] = (zoe_morph_weight){AT(char, weight->name), real(weight->rest, 16)};
    }
    for (uint32_t i = 0; i < draft->image_count; i++)
        draft->images[i] =
            decode_texture(pack, ITEMS(zoe_fixed_texture, pack->textures) + i, arena);
    for (uint32_t i = 0; i < draft->clip_count; i++)
        draft->clips[i] = decode_clip(pack, ITEMS(zoe_fixed_clip, pack->clips) + i, arena);
    for (uint32_t i = 0; i < draft->part_count; i++)
        decode_part(pack, i, draft);
    if (pack->cells.count)
        draft->atlas = (zoe_atlas){
            pack->direction_count,
            zoe_arena_copy(arena, ITEMS(zoe_fixed_cell, pack->cells), pack->cells.count,
                           sizeof(zoe_cell)),
            {real(pack->anchor[0], 16), real(pack->anchor[1], 16), real(pack->anchor[2], 16)},
            real(pack->texel_size, pack->position_bits + ZOE_FIXED_TEXEL_BITS),
            real(pack->yaw * 360, 16)};
    return !arena->failed || zoe_fail_memory(error);
}
