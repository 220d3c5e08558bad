/* Lays out a pack of version 2, and converts its nodes and its sprites. */
#include "asset/fixed/encoder.h"
#include "asset/root_motion.h"
#include "core/hash.h"

/* Outside this range, 16.16 cannot hold both the model and the distance to a camera. */
#define LEAST_SIZE (1.0f / 256)
#define MOST_SIZE 8000.0f

uint32_t zoe_encoder_add(zoe_encoder *e, const void *bytes, size_t size)
{
    if (!bytes || size == 0)
        return 0;
    const uint64_t hash = zoe_hash_words(size, bytes, ZOE_MIN(size, 256) / 4 * 4);
    /* Equal arrays are mostly near to each other, and a limit keeps the search linear. */
    for (size_t i = e->piece_count - ZOE_MIN(e->piece_count, 1024); i < e->piece_count; i++)
        if (e->pieces[i].hash == hash && e->pieces[i].size == size &&
            memcmp(e->pieces[i].bytes, bytes, size) == 0)
            return e->pieces[i].offset;
    zoe_fixed_piece *pieces =
        zoe_arena_append(&e->draft.arena, e->pieces, e->piece_count, sizeof *pieces);
    if (!pieces)
        return 0;
    const uint32_t offset = (uint32_t)e->size;
    e->pieces = pieces;
    pieces[e->piece_count++] = (zoe_fixed_piece){bytes, size, hash, offset};
    e->size += (size + 3) / 4 * 4;
    return offset;
}

uint32_t zoe_encoder_add_name(zoe_encoder *e, const char *name)
{
    name = name ? name : "";
    return zoe_encoder_add(e, name, strlen(name) + 1);
}

int32_t zoe_encoder_round(zoe_encoder *e, float value, int32_t bits)
{
    const float rounded = floorf(ldexpf(value, bits) + 0.5f);
    if (fabsf(rounded) < 0x1p31f)
        return (int32_t)rounded;
    e->overflowed = true;
    return 0;
}

int32_t zoe_scale_bits(zoe_affine m, int32_t fallback)
{
    const float scale =
        zoe_max(zoe_vec3_length(m.x), zoe_max(zoe_vec3_length(m.y), zoe_vec3_length(m.z)));
    int exponent;
    (void)frexpf(scale * 0.7071f, &exponent);
    return scale > 1e-6f && scale < 1e6f ? exponent : fallback;
}

int32_t zoe_encoder_path_bits(const zoe_encoder *e, uint32_t node, zoe_path path)
{
    const uint32_t parent = e->draft.nodes[node].parent;
    const int32_t above = parent == ZOE_NONE ? 0 : e->unit_bits[parent];
    return path == ZOE_PATH_TRANSLATION ? above
           : path == ZOE_PATH_SCALE     ? above - e->unit_bits[node]
                                        : 0;
}

static bool encode_rig(zoe_encoder *e)
{
    zoe_draft *draft = &e->draft;
    zoe_fixed_node *nodes = ZOE_NEW(&draft->arena, zoe_fixed_node, draft->node_count);
    zoe_fixed_weight *weights = ZOE_NEW(&draft->arena, zoe_fixed_weight, draft->weight_count);
    e->model_from_node = ZOE_NEW(&draft->arena, zoe_affine, draft->node_count);
    e->unit_bits = ZOE_NEW(&draft->arena, int32_t, draft->node_count);
    if (!nodes || !weights || !e->model_from_node || !e->unit_bits)
        return zoe_fail_memory(e->error);
    for (uint32_t n = 0; n < draft->node_count; n++) {
        const zoe_node *node = &draft->nodes[n];
        const zoe_affine local = zoe_affine_from_transform(node->rest);
        e->model_from_node[n] = node->parent == ZOE_NONE
                                    ? local
                                    : zoe_affine_mul(e->model_from_node[node->parent], local);
        e->unit_bits[n] = zoe_scale_bits(e->model_from_node[n],
                                         zoe_encoder_path_bits(e, n, ZOE_PATH_TRANSLATION));
        nodes[n] = (zoe_fixed_node){zoe_encoder_add_name(e, node->name), (uint16_t)node->parent,
                                    (int8_t)e->unit_bits[n], node->locator};
        float rest[ZOE_FIXED_POSE];
        memcpy(rest, &node->rest, sizeof rest);
        for (int i = 0; i < ZOE_FIXED_POSE; i++) {
            const zoe_path path = i < ZOE_FIXED_ROTATION ? ZOE_PATH_TRANSLATION
                                  : i < ZOE_FIXED_SCALE  ? ZOE_PATH_ROTATION
                                                         : ZOE_PATH_SCALE;
            nodes[n].rest[i] =
                zoe_encoder_round(e, rest[i], 16 + zoe_encoder_path_bits(e, n, path));
        }
    }
    for (uint32_t w = 0; w < draft->weight_count; w++)
        weights[w] = (zoe_fixed_weight){zoe_encoder_add_name(e, draft->weights[w].name),
                                        zoe_encoder_round(e, draft->weights[w].rest, 16)};
    e->header.nodes = (zoe_fixed_array){
        zoe_encoder_add(e, nodes, draft->node_count * sizeof *nodes), draft->node_count};
    e->header.weights = (zoe_fixed_array){
        zoe_encoder_add(e, weights, draft->weight_count * sizeof *weights), draft->weight_count};
    return true;
}

/* A camera frames the cylinder that the box sweeps out, so the box is made to fit inside the
 * cylinder that the pictures of the rest pose sweep out. */
static zoe_box box_of_sprite(const zoe_atlas *atlas)
{
    int32_t across = 1, top = INT16_MAX, bottom = INT16_MIN;
    for (const zoe_cell *cell = atlas->cells; cell < atlas->cells + atlas->direction_count;
         cell++) {
        across = ZOE_MAX(across, ZOE_MAX(-cell->left, cell->left + cell->width));
        top = ZOE_MIN(top, cell->top);
        bottom = ZOE_MAX(bottom, cell->top + cell->height);
    }
    const float half = (float)across * 0.7071f;
    return (zoe_box){
        zoe_vec3_add_scaled(atlas->anchor, (zoe_vec3){half, (float)bottom, half},
                            -atlas->texel_size),
        zoe_vec3_add_scaled(atlas->anchor, (zoe_vec3){half, (float)-top, half}, atlas->texel_size)};
}

static bool encode_sprites(zoe_encoder *e, const zoe_model *model, zoe_box *rest_box)
{
    const zoe_atlas *atlas = &model->atlas;
    const uint32_t count = model->image_count / (atlas->normal_map ? 2 : 1);
    zoe_fixed_texture *textures = ZOE_NEW(&e->draft.arena, zoe_fixed_texture, count);
    if (!textures)
        return zoe_fail_memory(e->error);
    zoe_material material = model->material_count ? model->materials[0] : ZOE_MATERIAL_DEFAULT;
    material.blend = ZOE_BLEND_MASK;
    for (uint32_t i = 0; i < count; i++)
        textures[i] = zoe_encode_texture(e, &model->images[i], &material, false, &(bool){false});
    _Static_assert(sizeof(zoe_cell) == sizeof(zoe_fixed_cell), "cells are stored as they are");
    const uint32_t cells = model->frame_count * atlas->direction_count;
    zoe_fixed_model *h = &e->header;
    h->textures = (zoe_fixed_array){zoe_encoder_add(e, textures, count * sizeof *textures), count};
    h->cells = (zoe_fixed_array){zoe_encoder_add(e, atlas->cells, cells * sizeof(zoe_cell)), cells};
    h->direction_count = (uint16_t)atlas->direction_count;
    h->yaw = (uint16_t)zoe_encoder_round(e, atlas->yaw_degrees / 360, 16);
    h->node = (uint16_t)zoe_model_root_carrier(model);
    const float anchor[3] = {atlas->anchor.x, atlas->anchor.y, atlas->anchor.z};
    for (int i = 0; i < 3; i++)
        h->anchor[i] = zoe_encoder_round(e, anchor[i], 16);
    *rest_box = box_of_sprite(atlas);
    while (h->position_bits < ZOE_FIXED_MAX_POSITION_BITS &&
           ldexpf(zoe_box_diagonal(*rest_box), h->position_bits) < ZOE_FIXED_POSITION_RANGE)
        h->position_bits++;
    h->texel_size =
        zoe_encoder_round(e, atlas->texel_size, h->position_bits + ZOE_FIXED_TEXEL_BITS);
    return true;
}

static bool encode_box(zoe_encoder *e, zoe_box box)
{
    if (zoe_box_is_empty(box))
        return true;
    const float low[3] = {box.min.x, box.min.y, box.min.z},
                high[3] = {box.max.x, box.max.y, box.max.z};
    float reach = 0;
    for (int i = 0; i < 3; i++) {
        reach = zoe_max(reach, zoe_max(-low[i], high[i]));
        e->header.low[i] = zoe_encoder_round(e, low[i], 16);
        e->header.high[i] = zoe_encoder_round(e, high[i], 16);
    }
    if (reach > MOST_SIZE || zoe_box_diagonal(box) < LEAST_SIZE)
        return zoe_fail(e->error, ZOE_PAST_LIMIT,
                        "in fixed point a model must be larger than 1/256 unit, and lie within %d "
                        "units of the origin; use --scale",
                        (int)MOST_SIZE);
    return true;
}

static const zoe_fixed_model *join_pieces(zoe_encoder *e, zoe_arena *arena)
{
    /* The last word is zero, which ends any name. */
    const uint64_t size = e->size + sizeof(uint32_t);
    if (e->overflowed || size > ZOE_MAX_FILE_BYTES) {
        zoe_error_set(
            e->error, ZOE_PAST_LIMIT,
            e->overflowed
                ? "a joint moves or grows too far for fixed point; use --scale or --in-place"
                : "the pack would be too large; bake fewer clips");
        return NULL;
    }
    uint8_t *pack = e->draft.arena.failed ? NULL : zoe_arena_zeroed(arena, (size_t)size, 1);
    if (!pack) {
        (void)zoe_fail_memory(e->error);
        return NULL;
    }
    for (size_t i = 0; i < e->piece_count; i++)
        memcpy(pack + e->pieces[i].offset, e->pieces[i].bytes, e->pieces[i].size);
    zoe_fixed_model *model = (void *)pack;
    *model = e->header;
    model->header = (zoe_pack_header){
        {0},
        ZOE_PACK_FIXED_VERSION,
        (uint32_t)size,
        zoe_pack_checksum(pack + sizeof model->header, (size_t)size - sizeof model->header)};
    memcpy(model->header.magic, ZOE_PACK_MAGIC, sizeof model->header.magic);
    return model;
}

const zoe_fixed_model *zoe_fixed_encode(const zoe_model *model, zoe_arena *arena, zoe_error *error)
{
    if (model->fixed_pack) {
        const zoe_fixed_model *copy =
            zoe_arena_copy(arena, model->fixed_pack, model->fixed_pack->header.size, 1);
        if (!copy)
            (void)zoe_fail_memory(error);
        return copy;
    }
    zoe_encoder e = {zoe_draft_create(&arena->allocator),
                     error,
                     {.technique = (uint8_t)model->technique,
                      .stepped = model->stepped,
                      .frame_count = model->frame_count,
                      .node = ZOE_FIXED_NONE},
                     .size = sizeof(zoe_fixed_model)};
    zoe_box box = ZOE_BOX_EMPTY;
    const bool ok = (model->frame_count <= ZOE_FIXED_MAX_FRAMES ||
                     zoe_fail(error, ZOE_PAST_LIMIT,
                              "a fixed-point pack holds at most %d frames; lower --frame-rate",
                              ZOE_FIXED_MAX_FRAMES)) &&
                    zoe_draft_from_model(&e.draft, model, error) && encode_rig(&e) &&
                    (zoe_model_traits(model)->has_mesh ? zoe_encode_parts(&e, &box)
                                                       : encode_sprites(&e, model, &box)) &&
                    encode_box(&e, box) && zoe_encode_clips(&e);
    const zoe_fixed_model *pack = ok ? join_pieces(&e, arena) : NULL;
    zoe_draft_destroy(&e.draft);
    return pack;
}
