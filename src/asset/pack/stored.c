#include "asset/pack/stored.h"

#include <string.h>

/* A pack is used in place, so these structs and numbers are the file format. A change to one of
 * them needs a new pack version, and the old version must stay readable. */
_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "packs are little-endian");
_Static_assert(sizeof(zoe_stored_block) == 8 && sizeof(zoe_stored_model) == 40 &&
                   sizeof(zoe_stored_image) == 12 && sizeof(zoe_stored_material) == 16 &&
                   sizeof(zoe_stored_mesh) == 32 && sizeof(zoe_stored_node) == 48 &&
                   sizeof(zoe_stored_clip) == 28 && sizeof(zoe_stored_atlas) == 20,
               "records are as docs/pack.md gives them");
_Static_assert(sizeof(zoe_part) == 16 && sizeof(zoe_cell) == 16 && sizeof(zoe_track) == 28 &&
                   sizeof(zoe_frame_key) == 8 && sizeof(zoe_box) == 24 &&
                   sizeof(zoe_affine) == 48 && ZOE_MAX_LANES == 8,
               "arrays are as docs/pack.md gives them");
_Static_assert(ZOE_WRAP_MIRROR == 2 && ZOE_BLEND_STIPPLE == 6 && ZOE_PATH_WEIGHT == 3 &&
                   ZOE_CUBIC == 2,
               "enums are as docs/pack.md gives them");

static void put(zoe_store *store, zoe_purpose purpose, const void *piece, size_t bytes)
{
    store->bytes[purpose] += zoe_stored_size(bytes);
    if (store->put)
        store->put(store->user, piece, bytes);
}

#define PUT(store, purpose, items, count)                                                          \
    put(store, purpose, items, (size_t)(count) * sizeof *(items))

static void put_name(zoe_store *store, zoe_purpose purpose, const char *name)
{
    PUT(store, purpose, name, strlen(name) + 1);
}

static uint32_t flag(bool set, uint32_t bit)
{
    return set ? bit : 0;
}

static void put_image(zoe_store *store, zoe_purpose purpose, const zoe_image *image)
{
    const zoe_stored_image record = {image->width, image->height,
                                     flag(!image->texels, ZOE_IMAGE_INDEXED)};
    const size_t count = (size_t)image->width * image->height;
    PUT(store, purpose, &record, 1);
    if (image->texels) {
        PUT(store, purpose, image->texels, count);
    } else {
        PUT(store, purpose, image->palette, 256);
        PUT(store, purpose, image->indices, count);
    }
}

static void put_material(zoe_store *store, const zoe_material *material)
{
    const zoe_stored_material record = {
        .color = material->color,
        .image = material->image,
        .wrap_u = (uint8_t)material->wrap_u,
        .wrap_v = (uint8_t)material->wrap_v,
        .blend = (uint8_t)material->blend,
        .cutoff = material->cutoff,
        .flags = flag(material->double_sided, ZOE_MATERIAL_DOUBLE_SIDED) |
                 flag(material->unlit, ZOE_MATERIAL_UNLIT) |
                 flag(material->pixelated, ZOE_MATERIAL_PIXELATED),
    };
    PUT(store, ZOE_FOR_GEOMETRY, &record, 1);
    put_name(store, ZOE_FOR_GEOMETRY, material->name);
}

static uint8_t bits_of(const zoe_shapes *shapes)
{
    return shapes->count ? (uint8_t)shapes->bits : 32;
}

/* Returns the bytes of one shape. */
static size_t put_shapes(zoe_store *store, const zoe_shapes *shapes, uint32_t vertex_count)
{
    const size_t plane_bytes = zoe_shapes_plane_bytes(shapes, vertex_count);
    PUT(store, ZOE_FOR_ANIMATION, shapes->boxes, shapes->count);
    put(store, ZOE_FOR_ANIMATION, shapes->planes, plane_bytes);
    return shapes->count ? sizeof(zoe_box) + plane_bytes / shapes->count : 0;
}

static void put_skin_weights(zoe_store *store, const zoe_mesh *mesh)
{
    const zoe_skin_weights *skin = &mesh->skin;
    const size_t packets = zoe_mesh_packet_count(mesh), entries = skin->starts[packets];
    PUT(store, ZOE_FOR_GEOMETRY, skin->starts, packets + 1);
    PUT(store, ZOE_FOR_GEOMETRY, skin->joints, entries);
    PUT(store, ZOE_FOR_GEOMETRY, skin->weights, entries * ZOE_PACKET_VERTICES);
    PUT(store, ZOE_FOR_GEOMETRY, skin->boxes, skin->joint_count);
}

static void put_mesh(zoe_store *store, const zoe_mesh *mesh)
{
    const zoe_stored_mesh record = {
        .vertex_count = mesh->vertex_count,
        .triangle_count = mesh->triangle_count,
        .material = mesh->material,
        .frame_count = mesh->positions.count,
        .target_count = mesh->position_deltas.count,
        .joint_count = mesh->skin.joint_count,
        .bits = {bits_of(&mesh->positions), bits_of(&mesh->normals),
                 bits_of(&mesh->position_deltas), bits_of(&mesh->normal_deltas)},
        .flags = flag(!mesh->indices.narrow, ZOE_MESH_WIDE_INDICES) |
                 flag(mesh->uvs != NULL, ZOE_MESH_UVS) |
                 flag(mesh->colors != NULL, ZOE_MESH_COLORS) |
                 flag(mesh->normal_deltas.count > 0, ZOE_MESH_NORMAL_DELTAS),
    };
    PUT(store, ZOE_FOR_GEOMETRY, &record, 1);
    put_name(store, ZOE_FOR_GEOMETRY, mesh->name);
    if (mesh->indices.narrow)
        PUT(store, ZOE_FOR_GEOMETRY, mesh->indices.narrow, 3 * mesh->triangle_count);
    else
        PUT(store, ZOE_FOR_GEOMETRY, mesh->indices.wide, 3 * mesh->triangle_count);

    /* The first shape counts as geometry. Only the other frames count as animation. */
    size_t first = put_shapes(store, &mesh->positions, mesh->vertex_count);
    first += put_shapes(store, &mesh->normals, mesh->vertex_count);
    store->bytes[ZOE_FOR_ANIMATION] -= first;
    store->bytes[ZOE_FOR_GEOMETRY] += first;
    put_shapes(store, &mesh->position_deltas, mesh->vertex_count);
    put_shapes(store, &mesh->normal_deltas, mesh->vertex_count);

    if (mesh->uvs)
        PUT(store, ZOE_FOR_GEOMETRY, mesh->uvs, 2 * zoe_padded(mesh->vertex_count));
    if (mesh->colors)
        PUT(store, ZOE_FOR_GEOMETRY, mesh->colors, zoe_padded(mesh->vertex_count));
    if (mesh->skin.joint_count)
        put_skin_weights(store, mesh);
}

static void put_rig(zoe_store *store, const zoe_model *model)
{
    for (uint32_t i = 0; i < model->node_count; i++) {
        const zoe_node *node = &model->nodes[i];
        const zoe_stored_node record = {node->parent, node->rest,
                                        flag(node->locator, ZOE_NODE_LOCATOR)};
        PUT(store, ZOE_FOR_RIG, &record, 1);
        put_name(store, ZOE_FOR_RIG, node->name);
    }
    for (uint32_t i = 0; i < model->skin_count; i++) {
        const zoe_skin *skin = &model->skins[i];
        PUT(store, ZOE_FOR_RIG, &skin->joint_count, 1);
        PUT(store, ZOE_FOR_RIG, skin->nodes, skin->joint_count);
        PUT(store, ZOE_FOR_RIG, skin->joint_from_mesh, skin->joint_count);
    }
    for (uint32_t i = 0; i < model->weight_count; i++) {
        PUT(store, ZOE_FOR_RIG, &model->weights[i].rest, 1);
        put_name(store, ZOE_FOR_RIG, model->weights[i].name);
    }
}

static void put_clip(zoe_store *store, const zoe_clip *clip)
{
    const zoe_stored_clip record = {
        clip->duration_seconds, clip->track_count,     clip->target_count,   clip->time_count,
        clip->float_count,      clip->quantised_count, clip->frame_key_count};
    PUT(store, ZOE_FOR_ANIMATION, &record, 1);
    put_name(store, ZOE_FOR_ANIMATION, clip->name);
    PUT(store, ZOE_FOR_ANIMATION, clip->tracks, clip->track_count);
    PUT(store, ZOE_FOR_ANIMATION, clip->targets, clip->target_count);
    PUT(store, ZOE_FOR_ANIMATION, clip->times, clip->time_count);
    PUT(store, ZOE_FOR_ANIMATION, clip->floats, clip->float_count);
    PUT(store, ZOE_FOR_ANIMATION, clip->quantised, clip->quantised_count);
    PUT(store, ZOE_FOR_ANIMATION, clip->frame_keys, clip->frame_key_count);
}

static void put_atlas(zoe_store *store, const zoe_atlas *atlas, uint32_t frame_count)
{
    const zoe_stored_atlas record = {atlas->direction_count, atlas->anchor, atlas->texel_size};
    PUT(store, ZOE_FOR_GEOMETRY, &record, 1);
    PUT(store, ZOE_FOR_GEOMETRY, atlas->cells, frame_count * atlas->direction_count);
}

static void put_once_block(zoe_store *store, const zoe_model *model)
{
    bool needed = false;
    for (uint32_t i = 0; i < model->clip_count; i++)
        needed |= model->clips[i].once;
    if (!needed)
        return;
    const zoe_stored_block block = {ZOE_BLOCK_ONCE, model->clip_count * (uint32_t)sizeof(uint32_t)};
    PUT(store, ZOE_FOR_ANIMATION, &block, 1);
    for (uint32_t i = 0; i < model->clip_count; i++)
        PUT(store, ZOE_FOR_ANIMATION, &(uint32_t){model->clips[i].once}, 1);
}

void zoe_model_store(const zoe_model *model, zoe_store *store)
{
    const bool sprite = !zoe_model_traits(model)->has_mesh;
    const uint8_t header[ZOE_STORED_HEADER_BYTES] = {0};
    const zoe_stored_model record = {
        .technique = (uint16_t)model->technique,
        .flags = (uint16_t)flag(model->stepped, ZOE_MODEL_STEPPED),
        .image_count = model->image_count,
        .material_count = model->material_count,
        .mesh_count = model->mesh_count,
        .part_count = model->part_count,
        .node_count = model->node_count,
        .skin_count = model->skin_count,
        .weight_count = model->weight_count,
        .clip_count = model->clip_count,
        .frame_count = model->frame_count,
    };
    PUT(store, ZOE_FOR_GEOMETRY, header, sizeof header);
    PUT(store, ZOE_FOR_GEOMETRY, &record, 1);
    /* The pictures of a sprite count as animation, not as textures. */
    for (uint32_t i = 0; i < model->image_count; i++)
        put_image(store, sprite ? ZOE_FOR_ANIMATION : ZOE_FOR_TEXTURES, &model->images[i]);
    for (uint32_t i = 0; i < model->material_count; i++)
        put_material(store, &model->materials[i]);
    for (uint32_t i = 0; i < model->mesh_count; i++)
        put_mesh(store, &model->meshes[i]);
    PUT(store, ZOE_FOR_GEOMETRY, model->parts, model->part_count);
    put_rig(store, model);
    for (uint32_t i = 0; i < model->clip_count; i++)
        put_clip(store, &model->clips[i]);
    if (sprite)
        put_atlas(store, &model->atlas, model->frame_count);
    put_once_block(store, model);
    if (sprite && model->atlas.yaw_degrees != 0) {
        const zoe_stored_block block = {ZOE_BLOCK_YAW, sizeof(float)};
        PUT(store, ZOE_FOR_GEOMETRY, &block, 1);
        PUT(store, ZOE_FOR_GEOMETRY, &model->atlas.yaw_degrees, 1);
    }
}
